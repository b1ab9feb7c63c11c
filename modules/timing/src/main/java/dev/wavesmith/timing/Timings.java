package dev.wavesmith.timing;

import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.TargetRanges;
import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.Instruction;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The timing figures of one target. Immutable. */
public final class Timings {
    /** Filled on first use. A race only repeats the work. */
    private static final Timings[] BY_TARGET = new Timings[Target.values().length];

    private final Target target;
    private final int[] values;
    private final Source[] sources;
    private final MatrixTable matrices;

    private Timings(Target target, int[] values, Source[] sources, MatrixTable matrices) {
        this.target = target;
        this.values = values;
        this.sources = sources;
        this.matrices = matrices;
    }

    public static Timings of(Target target) {
        Timings timings = BY_TARGET[target.ordinal()];
        if (timings == null) {
            timings = load(target);
            BY_TARGET[target.ordinal()] = timings;
        }
        return timings;
    }

    private static Timings load(Target target) {
        List<List<String>> rows = TableFile.rows("parameters.txt");
        int column = 1;
        while (!TargetRanges.contain(rows.getFirst().get(column), target)) column++;
        int[] values = new int[Parameter.ALL.size()];
        Source[] sources = new Source[values.length];
        for (List<String> row : rows.subList(1, rows.size())) {
            int index =
                    Parameter.valueOf(row.getFirst().toUpperCase(Locale.ROOT)).ordinal();
            String cell = row.get(column);
            int mark = cell.length() - 1;
            values[index] = Integer.parseInt(cell, 0, mark, 10);
            sources[index] = Source.ofMark(cell.charAt(mark));
        }
        return new Timings(target, values, sources, new MatrixTable(target));
    }

    public Target target() {
        return target;
    }

    public int get(Parameter parameter) {
        return values[parameter.ordinal()];
    }

    public Source source(Parameter parameter) {
        return sources[parameter.ordinal()];
    }

    /** The same with one figure changed, for fitting and for asking what if. */
    public Timings with(Parameter parameter, int value) {
        int[] changed = values.clone();
        changed[parameter.ordinal()] = value;
        return new Timings(target, changed, sources, matrices);
    }

    /** The same with each fitted or assumed figure multiplied by a factor. One that is not 0 stays at least 1. */
    public Timings scaled(ToDoubleFunction<Parameter> factors) {
        int[] changed = values.clone();
        for (Parameter parameter : Parameter.ALL) {
            int value = get(parameter);
            if (value == 0 || source(parameter) == Source.DOCUMENTED || parameter == Parameter.MEMORY_SHARERS) continue;
            changed[parameter.ordinal()] = (int) Math.max(1, Math.round(value * factors.applyAsDouble(parameter)));
        }
        return new Timings(target, changed, sources, matrices);
    }

    /** Cycle counts that IR gives an instruction take the place of the table's. An opaque one takes one turn. */
    public Cost cost(Instruction instruction) {
        Cost cost = Costs.of(instruction, this);
        Annotations.Ir given = instruction.annotations().ir();
        if (given.issueCycles() == Annotations.UNSET && given.latencyCycles() == Annotations.UNSET) return cost;
        int issue = given.issueCycles() == Annotations.UNSET ? cost.issue() : given.issueCycles();
        int latency = given.latencyCycles() == Annotations.UNSET ? cost.latency() : given.latencyCycles();
        return new Cost(cost.unit(), issue, cost.busy(), cost.blocksValu(), latency);
    }

    /**
     * How long a matrix instruction keeps the matrix pipe, for callers that have only its opcode. An {@code f8f6f4}
     * instruction has the figure for 8-bit inputs here, while {@link #cost} knows its formats.
     */
    public int matrixCycles(Opcode matrix) {
        return matrices.row(matrix).cycles(matrix.latency());
    }

    MatrixTable matrices() {
        return matrices;
    }
}
