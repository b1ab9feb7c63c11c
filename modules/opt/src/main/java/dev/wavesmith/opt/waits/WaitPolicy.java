package dev.wavesmith.opt.waits;

/** What {@link WaitInserter} is to do, beyond guarding registers. */
public enum WaitPolicy {
    /** Handle the counters of memory instructions. */
    MEMORY_COUNTERS,
    /** Handle the counters of {@code s_wait_alu}. */
    ALU_COUNTERS,
    /**
     * Know nothing of the old waits, so assume the worst: barriers, cache operations, calls and returns wait for what
     * came before, and an LDS access without tokens waits for every transfer.
     */
    ORDER_MEMORY,
    /** A workgroup is one wave, so a barrier need not wait for LDS transfers. */
    SINGLE_WAVE,
    /** The code in scope runs in expert scheduling mode, whether or not it sets that mode. */
    ASSUME_EXPERT_MODE,
    /** Every VALU instruction may read its sources late, as matrix instructions do. */
    LATE_VALU_SOURCES,
    /** StinkyTofu's model of {@code vm_vsrc}: one queue for LDS, one for other memory, and flat accesses in both. */
    TWO_SOURCE_QUEUES,
    /** A wait may also cover loads that have long arrived, if that saves a later one. */
    MERGE_FREE_WAITS,
    /** The waits that passes have made state requirements, and go if other waits already meet them. */
    DROP_IMPLIED
}
