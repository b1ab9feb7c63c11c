package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The ways to sum a kernel's spots. */
public enum Grouping {
    INSTRUCTION("Instruction"),
    /** By the innermost source line. */
    LINE("Source"),
    /** By the source line together with the calls that it was inlined through. */
    STACK("Source"),
    /** By the innermost function, inlined or not. */
    FUNCTION("Function"),
    CLASS("Class"),
    KERNEL("Kernel");

    static final String NO_SOURCE = "(no source line)";

    private final String column;

    Grouping(String column) {
        this.column = column;
    }

    /** The name of the column that holds a group's name. */
    public String column() {
        return column;
    }

    /** The kernel's groups, the one with the most latency first. */
    public List<Group> groups(KernelProfile kernel) {
        return groups(kernel, kernel.spots());
    }

    /** The same for some of its spots. */
    public List<Group> groups(KernelProfile kernel, List<Spot> spots) {
        List<Group> groups = new ArrayList<>();
        if (this == INSTRUCTION) {
            for (Spot spot : spots) groups.add(new Group(spot.text(), List.of(spot), spot.cost()));
        } else {
            Map<String, List<Spot>> byName = new LinkedHashMap<>();
            for (Spot spot : spots)
                byName.computeIfAbsent(name(kernel, spot), _ -> new ArrayList<>())
                        .add(spot);
            byName.forEach((name, same) -> groups.add(new Group(name, same, sum(same))));
        }
        groups.sort(
                (one, other) -> Long.compare(other.cost().latency(), one.cost().latency()));
        return groups;
    }

    /** {@code file:line} for each frame, joined as rocprofv3 joins them. */
    public static String source(List<SourceFrame> frames) {
        StringBuilder text = new StringBuilder();
        for (SourceFrame frame : frames) {
            if (!text.isEmpty()) text.append(" -> ");
            text.append(frame.file()).append(':').append(frame.line());
        }
        return text.toString();
    }

    private String name(KernelProfile kernel, Spot spot) {
        return switch (this) {
            case INSTRUCTION -> spot.text();
            case LINE, STACK -> {
                List<SourceFrame> frames = spot.inlineStack();
                yield frames.isEmpty() ? NO_SOURCE : source(this == LINE ? frames.subList(0, 1) : frames);
            }
            case FUNCTION -> function(kernel, spot);
            case CLASS -> spot.className();
            case KERNEL -> kernel.name();
        };
    }

    private static String function(KernelProfile kernel, Spot spot) {
        if (!(spot instanceof Spot.Instruction instruction)) return "(no address)";
        List<SourceFrame> frames = spot.inlineStack();
        if (frames.size() > 1 && !frames.getFirst().function().isEmpty())
            return frames.getFirst().function();
        return instruction
                .code()
                .functionAt(instruction.line().address())
                .map(Code.Function::name)
                .orElse(kernel.name());
    }

    private static Cost sum(List<Spot> spots) {
        Cost sum = Cost.NONE;
        for (Spot spot : spots) sum = sum.plus(spot.cost());
        return sum;
    }
}
