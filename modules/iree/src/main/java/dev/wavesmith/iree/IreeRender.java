package dev.wavesmith.iree;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.OutputFile;
import dev.wavesmith.iree.render.Renderer;
import dev.wavesmith.iree.render.Tally;
import dev.wavesmith.ireeprof.Bundle;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** The {@code iree-profile-render} command line. */
public final class IreeRender {
    private static final String TOOL = "iree-profile-render";
    private static final int BAD_USAGE = 2;
    private static final List<String> OPTIONS = List.of("--format", "--output", "--quiet", "--help");

    private final List<String> inputs = new ArrayList<>();
    private String output = "";
    private boolean quiet;
    private boolean help;

    /** Reads the arguments as Python's argparse does: options may be abbreviated, and take {@code =} or a space. */
    private IreeRender(List<String> arguments) {
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext() && !help; ) {
            String word = rest.next();
            if (word.equals("--")) rest.forEachRemaining(inputs::add);
            else if (word.length() > 1 && word.startsWith("-")) readOption(word, rest);
            else inputs.add(word);
        }
        if (!help && (inputs.size() != 1 || output.isEmpty())) throw new InputException("give one input, and -o FILE");
    }

    /** Returns the exit status: 0, 2 for bad usage, or 1 after any other failure. */
    public static int run(List<String> arguments, Streams streams) {
        IreeRender command;
        try {
            command = new IreeRender(arguments);
        } catch (InputException e) {
            streams.err().println(TOOL + ": error: " + e.getMessage() + "; see --help");
            return BAD_USAGE;
        }
        return streams.run(
                TOOL, () -> command.help ? streams.printResource("iree-profile-render.txt") : command.render(streams));
    }

    private void readOption(String word, Iterator<String> rest) {
        boolean isLong = word.startsWith("--");
        int end = !isLong ? 2 : word.contains("=") ? word.indexOf('=') : word.length();
        String start = (isLong ? "" : "-") + word.substring(0, end);
        String option = "";
        for (String known : OPTIONS) {
            if (known.startsWith(start)) option = known;
        }
        switch (option) {
            case "--help" -> help = true;
            case "--quiet" -> quiet = true;
            case "--output" -> output = value(word, end, rest);
            case "--format" -> {
                if (!value(word, end, rest).equals("perfetto")) throw new InputException("the only format is perfetto");
            }
            default -> throw new InputException("unknown option " + word);
        }
    }

    private static String value(String word, int nameEnd, Iterator<String> rest) {
        if (nameEnd < word.length()) return word.substring(word.charAt(nameEnd) == '=' ? nameEnd + 1 : nameEnd);
        if (!rest.hasNext()) throw new InputException(word + " needs a value");
        return rest.next();
    }

    private int render(Streams streams) {
        String input = inputs.getFirst();
        String name = Streams.nameOf(input);
        MemorySegment data = streams.map(input);
        Diagnostics warnings = streams.warnings(TOOL);
        Renderer renderer = Bundle.matches(data)
                ? Renderer.of(new Bundle(name, data).verify(warnings), warnings)
                : Renderer.ofExport(name, data);
        if (output.equals("-")) renderer.writeTo(streams.out());
        else OutputFile.write(withFolder(Streams.path(output)), List.of(Streams.input(input)), renderer::writeTo);
        if (quiet) return Streams.OK;
        StringBuilder summary =
                new StringBuilder("wrote " + output + " (" + renderer.written() + " bytes, format=perfetto");
        for (Tally tally : Tally.values()) {
            summary.append(", ")
                    .append(tally.name().toLowerCase(Locale.ROOT))
                    .append('=')
                    .append(renderer.tally(tally));
        }
        streams.err().println(summary.append(')'));
        return Streams.OK;
    }

    private static Path withFolder(Path file) {
        Path folder = file.getParent();
        try {
            if (folder != null && !Files.isDirectory(folder)) Files.createDirectories(folder);
            return file;
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }
}
