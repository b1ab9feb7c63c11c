package dev.wavesmith.timing.model;

import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.Unit;

/** The units that one SIMD's waves share. Matrix and transcendental instructions go in through the vector ALU. */
final class Units {
    private final Pipe matrix = new Pipe(0);
    private final Pipe transcendental = new Pipe(0);
    private final Pipe scalar = new Pipe(0);
    private final Pipe valu = new Pipe(0);
    private final Pipe lds;
    private final Pipe memory;
    private final int backlog;
    private final int sharers;
    private final long[] acceptsAt = new long[Unit.ALL.size()];

    Units(Timings timings, int simds) {
        backlog = timings.get(Parameter.VALU_BACKLOG);
        lds = new Pipe(timings.get(Parameter.LDS_QUEUE));
        memory = new Pipe(timings.get(Parameter.VMEM_QUEUE));
        sharers = Math.min(simds, timings.get(Parameter.MEMORY_SHARERS));
    }

    /** When the unit with this ordinal has room for another instruction. */
    long acceptsAt(int unit) {
        return acceptsAt[unit];
    }

    /** How long an instruction keeps its unit, counting its twins on the other SIMDs. */
    int busy(Op op) {
        return op.unit.isShared() ? op.busy * sharers : op.busy;
    }

    /** Hands an instruction to its unit, and returns when that starts on it. */
    long start(Op op, long time) {
        return switch (op.unit) {
            case VALU -> startVector(op, time);
            case MATRIX -> startVector(op, matrix.take(Math.max(time, valu.freeAt()), op.busy));
            case TRANSCENDENTAL -> startVector(op, transcendental.take(Math.max(time, valu.freeAt()), op.busy));
            case SCALAR -> start(op, scalar, time);
            case LDS -> start(op, lds, time);
            case VECTOR_MEMORY -> start(op, memory, time);
            case NONE -> time;
        };
    }

    private long start(Op op, Pipe pipe, long time) {
        long start = pipe.take(time, busy(op));
        acceptsAt[op.unit.ordinal()] = pipe.acceptsAt();
        return start;
    }

    private long startVector(Op op, long time) {
        long start = valu.take(time, op.blocksValu);
        long room = valu.freeAt() - backlog;
        acceptsAt[Unit.VALU.ordinal()] = room;
        acceptsAt[Unit.MATRIX.ordinal()] = Math.max(room, matrix.freeAt() - backlog);
        acceptsAt[Unit.TRANSCENDENTAL.ordinal()] = Math.max(room, transcendental.freeAt() - backlog);
        return start;
    }
}
