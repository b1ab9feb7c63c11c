package dev.wavesmith.timing;

import java.util.List;
import java.util.Locale;

/** A row of {@code parameters.txt}. Unless its name says otherwise, a figure is in cycles. */
public enum Parameter {
    ISSUE_CYCLES("between two instructions of one wave"),
    IMMEDIATE_CYCLES("for a wait that has nothing to wait for, or a clause"),
    SALU_LATENCY("until a scalar result can be used"),
    VALU_LATENCY("until a full-rate vector result can be used"),
    VALU_BACKLOG("of work that the vector ALU can have before it and still take an instruction"),
    TRANSCENDENTAL_CYCLES("for which a transcendental keeps its unit"),
    MATRIX_RESULT_DELAY("after a matrix instruction's last cycle until its result can be used, except to accumulate"),
    VALU_TO_MEMORY("from any vector ALU instruction to a memory instruction of the same wave"),
    VALU_TO_SCALAR("from a vector instruction that writes an SGPR to any scalar instruction of the same wave"),
    CONDITION_DELAY("more for a branch than for the scalar ALU to see a result"),
    BRANCH_CYCLES("from a taken branch to its target"),
    BARRIER_LATENCY("from the last wave's arrival at a barrier until all go on"),
    LAUNCH_CYCLES("between the starts of two work-groups on a SIMD"),
    MEMORY_SHARERS("SIMDs that share one LDS pipe and one vector memory pipe"),
    SMEM_LATENCY("until a scalar load's data arrives"),
    LDS_LATENCY("until an LDS operation is done, once the pipe has taken it"),
    LDS_BYTES_PER_CYCLE("that the LDS moves, without bank conflicts"),
    LDS_QUEUE("LDS instructions of one SIMD that can wait for the pipe"),
    VMEM_LATENCY("until a vector memory operation is done, once the pipe has taken it"),
    VMEM_BYTES_PER_CYCLE("that the vector memory pipe moves, when accesses coalesce"),
    VMEM_QUEUE("vector memory instructions of one SIMD that can wait for the pipe"),
    TENSOR_LATENCY("until a tensor transfer is done");

    public static final List<Parameter> ALL = List.of(values());

    private final String meaning;

    Parameter(String meaning) {
        this.meaning = meaning;
    }

    /** A phrase that follows the figure. */
    public String meaning() {
        return meaning;
    }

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
