package dev.wavesmith.analysis.explain;

import static dev.wavesmith.base.Texts.grouped;

import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.base.Texts;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The phrases that reports share. */
public final class Words {
    private static final int INSTRUCTION_WIDTH = 50;
    private static final int LINE_WIDTH = 120;

    /** Things that count as one in a sentence, the costliest first. */
    public record Group<T>(List<T> members, long cycles) {
        public T first() {
            return members.getFirst();
        }
    }

    private Words() {}

    /** Groups things by a key. The costliest group comes first. */
    public static <T> List<Group<T>> groups(Collection<T> things, Function<T, ?> key, ToLongFunction<T> cycles) {
        Map<Object, List<T>> byKey = new LinkedHashMap<>();
        for (T thing : things)
            byKey.computeIfAbsent(key.apply(thing), _ -> new ArrayList<>()).add(thing);
        List<Group<T>> groups = new ArrayList<>();
        for (List<T> members : byKey.values()) {
            members.sort(Comparator.comparingLong(cycles).reversed());
            groups.add(new Group<>(members, members.stream().mapToLong(cycles).sum()));
        }
        groups.sort(Comparator.comparingLong(group -> -group.cycles));
        return groups;
    }

    /** Instructions with the same opcode and source count as one. */
    public static String likeness(Executed instruction) {
        return instruction.mnemonic() + " " + source(instruction);
    }

    /** Such as {@code 0x21b4 s_waitcnt vmcnt(5) (gemm.py:90)}. */
    public static String one(Executed instruction) {
        return Texts.shorten(instruction.toString(), INSTRUCTION_WIDTH) + bracketed(source(instruction));
    }

    /** Such as {@code 4 buffer_load_dwordx4 at 0x2014..0x2044 (gemm.py:97)}, for instructions of one likeness. */
    public static String several(Collection<Executed> instructions) {
        List<Executed> distinct = instructions.stream().distinct().toList();
        Executed first = distinct.getFirst();
        if (first.step() == null) return first.text();
        return (distinct.size() == 1 ? "" : grouped(distinct.size()) + " ") + first.mnemonic() + " at " + span(distinct)
                + bracketed(source(first));
    }

    /** The lowest and the highest address. */
    public static String span(Collection<Executed> instructions) {
        List<String> addresses = instructions.stream()
                .map(Executed::address)
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
        boolean isOne = addresses.getFirst().equals(addresses.getLast());
        return isOne ? addresses.getFirst() : addresses.getFirst() + ".." + addresses.getLast();
    }

    /** The innermost and the outermost frame, without folders; empty if unknown. */
    public static String source(Executed instruction) {
        List<SourceFrame> frames = instruction.inlineStack();
        if (frames.isEmpty()) return "";
        return place(frames.getFirst()) + (frames.size() > 1 ? " -> " + place(frames.getLast()) : "");
    }

    /** The source of the branch that closes a loop, which is its loop statement as a rule. */
    public static String source(Region region) {
        if (region.loop() == null) return "";
        for (Executed instruction : region.own().reversed()) {
            var step = instruction.step();
            if (step != null && step.kind().transfersControl()) return source(instruction);
        }
        return "";
    }

    /** What a finding costs, and the most that mending it could save. */
    public static String gain(Finding finding, KernelRun run) {
        long total = run.cycles().total();
        String most = "at most " + Texts.percent(finding.bound(), total);
        String cycles = " (" + per(finding.bound(), run.waves().count()) + " cycles a wave)";
        return switch (finding.topic()) {
            case TAIL -> most + " of its time to gain";
            case MATRIX_BOUND -> most + " to gain by scheduling" + cycles;
            // These have no exposed cycles of their own.
            case ISSUE_BOUND, OCCUPANCY, SMALL_GRID -> most + " to gain" + cycles;
            default -> Texts.percent(finding.exposed(), total) + " exposed, " + most + " to gain" + cycles;
        };
    }

    /** A region as the subject of a sentence. */
    static String subject(Region region) {
        return switch (region.role()) {
            case BODY, NO_ADDRESS -> "The kernel";
            case PROLOGUE, EPILOGUE -> "The " + region.name();
            case BETWEEN -> "The code between the loops";
            case LOOP -> "L" + region.name().substring(1);
            case FUNCTION -> "Function " + region.name();
        };
    }

    /** A quotient with one decimal if it is small and not whole, and otherwise none. */
    public static String number(double value) {
        double tenths = Math.rint(10 * value);
        if (Math.abs(value) >= 10 || tenths % 10 == 0) return grouped(Math.round(value));
        return String.format(Locale.ROOT, "%.1f", tenths / 10);
    }

    public static String per(long sum, long count) {
        return number((double) sum / Math.max(count, 1));
    }

    public static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    /** Breaks a text into lines, of which the first starts with {@code lead} and the others with as many spaces. */
    public static String wrapped(String lead, String text) {
        StringBuilder lines = new StringBuilder(lead);
        int column = lead.length();
        for (String word : Texts.printable(text).split(" ", -1)) {
            if (column > lead.length() && column + 1 + word.length() > LINE_WIDTH) {
                lines.append('\n').repeat(' ', lead.length());
                column = lead.length();
            } else if (column > lead.length()) {
                lines.append(' ');
                column++;
            }
            lines.append(word);
            column += word.length();
        }
        return lines.toString();
    }

    private static String place(SourceFrame frame) {
        return frame.file().substring(frame.file().lastIndexOf('/') + 1) + ":" + frame.line();
    }

    private static String bracketed(String text) {
        return text.isEmpty() ? "" : " (" + text + ")";
    }
}
