package dev.wavesmith.isa;

/** A yes-or-no fact about an opcode. */
public enum Trait {
    LOAD,
    STORE,
    /** LLVM sets it on plain LDS stores too; a read-modify-write also has {@link #LOAD}. */
    ATOMIC,
    /** It does more than its operands and memory flags say, so it may not be deleted or freely moved. */
    EFFECTS,
    /** Counted with vector memory operations. */
    VM_CNT,
    /** Counted with LDS and scalar memory operations. */
    LGKM_CNT,
    ASYNC_CNT,
    TENSOR_CNT,
    /** An image operation that goes through the sampler. */
    SAMPLER,
    /** Global wave synchronisation. */
    GWS,
    DOT,
    /** Runs on the vector ALU's double-precision unit. */
    DOUBLE,
    /** Runs on the matrix core proper; the other matrix instructions use the vector ALU's multipliers. */
    XDL,
    /** An MFMA on doubles. */
    DGEMM,
    /** A matrix instruction with a sparse A operand, which accumulates in its destination. */
    SPARSE,
    /** Its result is 16 bits of a register. */
    HALF_RESULT,
    /** Its 8-bit or 4-bit results go to a chosen part of the destination. */
    BYTE_RESULT,
    /** M0 chooses which register it reads or writes, so its operands do not name them all. */
    INDEXED
}
