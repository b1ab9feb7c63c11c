package dev.wavesmith.llvmir.profile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.llvmir.SourceText;
import dev.wavesmith.llvmir.profile.FunctionSamples.Location;
import java.util.ArrayList;
import java.util.List;

/** Reads a text sample profile, in which a line's indentation is its depth of inlining. */
final class SampleProfileReader {
    private static final int DEEPEST_INLINING = 1000;
    private static final String HEADER_FORM = "expected 'name:total:head'";
    private static final String BODY_FORM =
            "expected 'offset[.discriminator]: count [callee:count]...' or 'offset[.discriminator]: callee:total'";
    private static final String CONTEXT_SEPARATOR = " @ ";

    private final SourceText source;
    private final SampleProfile profile = new SampleProfile();
    private final List<FunctionSamples> stack = new ArrayList<>();
    private int lineStart;

    SampleProfileReader(SourceText source) {
        this.source = source;
    }

    SampleProfile read() {
        while (lineStart < source.length()) {
            int lineBreak = source.indexOf("\n", lineStart);
            int end = lineBreak < 0 ? source.length() : lineBreak;
            readLine(new String(source.slice(lineStart, end).getBytes(ISO_8859_1), UTF_8).stripTrailing());
            lineStart = end + 1;
        }
        if (profile.functionCount() == 0) throw new SummaryFault(source.name() + ": the profile has no functions");
        return profile;
    }

    private void readLine(String line) {
        String text = line.stripLeading();
        int depth = line.length() - text.length();
        // Lines with '!' hold checksums and attributes, which no summary counts.
        if (text.isEmpty() || text.startsWith("#") || (depth > 0 && text.startsWith("!"))) return;
        try {
            if (depth == 0) readHeader(text);
            else readBodyLine(text, depth);
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw fault(depth == 0 ? HEADER_FORM : BODY_FORM, text);
        }
    }

    private void readHeader(String text) {
        int headColon = text.lastIndexOf(':');
        int totalColon = text.lastIndexOf(':', headColon - 1);
        if (totalColon <= 0) throw fault(HEADER_FORM, text);
        // The total is checked but not kept: it is the sum of the lines.
        long _ = Long.parseUnsignedLong(text, totalColon + 1, headColon, 10);
        FunctionSamples samples = profile.function(leafOfContext(text.substring(0, totalColon)));
        samples.addHead(Long.parseUnsignedLong(text.substring(headColon + 1)));
        stack.clear();
        stack.add(samples);
    }

    /** A context is written {@code [main:3 @ caller:1 @ leaf]}. */
    private static String leafOfContext(String name) {
        if (!name.startsWith("[") || !name.endsWith("]")) return name;
        int separator = name.lastIndexOf(CONTEXT_SEPARATOR);
        return name.substring(separator < 0 ? 1 : separator + CONTEXT_SEPARATOR.length(), name.length() - 1);
    }

    private void readBodyLine(String text, int depth) {
        if (stack.isEmpty()) throw fault("a count comes before the first function", text);
        while (stack.size() > depth) stack.removeLast();
        int colon = text.indexOf(':');
        Location location = location(text.substring(0, colon), text);
        String rest = text.substring(colon + 1).stripLeading();
        if (Character.isDigit(rest.charAt(0))) {
            readCounts(location, rest);
        } else if (!rest.startsWith("vtables ")) {
            if (stack.size() > DEEPEST_INLINING) throw fault("inlining is nested more than 1000 deep", text);
            int totalColon = rest.lastIndexOf(':');
            long _ = Long.parseUnsignedLong(rest.substring(totalColon + 1));
            stack.add(stack.getLast().inlined(location, rest.substring(0, totalColon)));
        }
    }

    private Location location(String text, String line) {
        int dot = text.indexOf('.');
        int offset = Integer.parseInt(dot < 0 ? text : text.substring(0, dot));
        if (offset < 0 || offset > Location.LARGEST_OFFSET) throw fault("a line offset must be 0 to 65535", line);
        return new Location(offset, dot < 0 ? 0 : Integer.parseUnsignedInt(text.substring(dot + 1)));
    }

    /** A callee's name may hold spaces and colons, so it ends only at a colon that a whole number follows. */
    private void readCounts(Location location, String text) {
        String[] words = text.split(" ", -1);
        stack.getLast().add(location, Long.parseUnsignedLong(words[0]));
        StringBuilder callee = new StringBuilder();
        for (int i = 1; i < words.length; i++) {
            int colon = words[i].lastIndexOf(':');
            String count = words[i].substring(colon + 1);
            if (colon >= 0 && !count.isEmpty() && count.chars().allMatch(Character::isDigit)) {
                String name = callee.append(words[i], 0, colon).toString().strip();
                stack.getLast().addCalls(location, name, Long.parseUnsignedLong(count));
                callee.setLength(0);
            } else {
                callee.append(words[i]).append(' ');
            }
        }
        if (!callee.toString().isBlank()) throw fault(BODY_FORM, text);
    }

    private SummaryFault fault(String cause, String text) {
        return new SummaryFault(source.place(lineStart), cause, text);
    }
}
