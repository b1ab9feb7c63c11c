package dev.wavesmith.timing;

import java.util.List;
import java.util.Locale;

/** A row of {@code parameters.txt}. Unless its name says otherwise, a figure is in cycles. */
public enum Parameter {
    /** Between two instructions of one wave. */
    ISSUE_CYCLES,
    /** For a wait that has nothing to wait for, or a clause. */
    IMMEDIATE_CYCLES,
    /** Until a scalar result can be used. */
    SALU_LATENCY,
    /** Until a full-rate vector result can be used. */
    VALU_LATENCY,
    /** Cycles of work that the vector ALU can have before it and still take an instruction. */
    VALU_BACKLOG,
    /** For which a transcendental keeps its unit. */
    TRANSCENDENTAL_CYCLES,
    /** After a matrix instruction's last cycle until its result can be used, except to accumulate. */
    MATRIX_RESULT_DELAY,
    /** From any vector ALU instruction to a memory instruction of the same wave. */
    VALU_TO_MEMORY,
    /** From a vector instruction that writes an SGPR to any scalar instruction of the same wave. */
    VALU_TO_SCALAR,
    /** More for a branch than for the scalar ALU to see a result. */
    CONDITION_DELAY,
    /** From a taken branch to its target. */
    BRANCH_CYCLES,
    /** From the last wave's arrival at a barrier until all go on. */
    BARRIER_LATENCY,
    /** Between the starts of two work-groups on a SIMD. */
    LAUNCH_CYCLES,
    /** SIMDs that share one LDS pipe and one vector memory pipe. */
    MEMORY_SHARERS,
    /** Until a scalar load's data arrives. */
    SMEM_LATENCY,
    /** Until an LDS operation is done, once the pipe has taken it. */
    LDS_LATENCY,
    /** Bytes that the LDS moves, without bank conflicts. */
    LDS_BYTES_PER_CYCLE,
    /** LDS instructions of one SIMD that can wait for the pipe. */
    LDS_QUEUE,
    /** Until a vector memory operation is done, once the pipe has taken it. */
    VMEM_LATENCY,
    /** Bytes that the vector memory pipe moves, when accesses coalesce. */
    VMEM_BYTES_PER_CYCLE,
    /** Vector memory instructions of one SIMD that can wait for the pipe. */
    VMEM_QUEUE,
    /** Until a tensor transfer is done. */
    TENSOR_LATENCY;

    public static final List<Parameter> ALL = List.of(values());

    /** Whether it is a number of cycles. */
    public boolean isTime() {
        return switch (this) {
            case MEMORY_SHARERS, LDS_BYTES_PER_CYCLE, LDS_QUEUE, VMEM_BYTES_PER_CYCLE, VMEM_QUEUE -> false;
            default -> true;
        };
    }

    /** Its name in the table. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
