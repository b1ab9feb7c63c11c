package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.Implicit;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Operand;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What an opcode means to the comparison, beyond the registers that it reads and writes.
 *
 * @param name a hash of its mnemonic
 * @param readsAllLanes whether it may see the lanes that EXEC turns off
 * @param isCopy whether its result is its source
 * @param takesDwords whether its constants have 32 bits, so that {@code 1.0} and {@code 0x3f800000} are one
 */
record Behaviour(long name, Role role, boolean readsAllLanes, Writes writes, boolean isCopy, boolean takesDwords) {
    enum Role {
        /** It changes timing, or how registers are named, and no value. */
        SET_ASIDE,
        /** It matters only through the registers that it writes. */
        COMPUTES,
        LOADS,
        STORES,
        /** It has an effect that all memory operations and other such effects keep their order to. */
        FENCES,
        TRANSFERS_CONTROL,
        /** It may use any register, so its block can only be compared word for word. */
        UNMODELLED
    }

    /** Which lanes of a vector destination it writes. */
    enum Writes {
        ACTIVE_LANES,
        ALL_LANES,
        /** Some, which need not be active. */
        ANY_LANES
    }

    private static final Set<String> TIMING = Set.of(
            "v_nop",
            "v_pipeflush",
            "ds_nop",
            "s_set_vgpr_msb",
            "s_setprio",
            "s_setprio_inc_wg",
            "s_sleep",
            "s_sleep_var",
            "s_monitor_sleep",
            "s_wakeup",
            "s_incperflevel",
            "s_decperflevel");
    private static final List<String> UNMODELLED_PREFIXES =
            List.of("s_set_gpr_idx", "s_setvskip", "s_trap", "s_alloc_vgpr", "s_subvector_loop");
    private static final List<String> ACROSS_LANES = List.of(
            "lane", "permute", "swizzle", "_tr_", "_tr4", "_tr6", "_tr8", "_tr16", "interp", "bvh", "cvt_scale_");
    private static final Set<String> COPIES = Set.of(
            "s_mov_b32",
            "s_mov_b64",
            "v_mov_b32",
            "v_mov_b64",
            "v_accvgpr_read_b32",
            "v_accvgpr_write_b32",
            "v_accvgpr_mov_b32");
    private static final List<String> OTHER_WIDTHS = List.of("4", "6", "8");

    private static final Behaviour UNKNOWN = new Behaviour(0, Role.UNMODELLED, true, Writes.ANY_LANES, false, false);
    private static final Behaviour SCHEDULING_MODE =
            new Behaviour(1, Role.SET_ASIDE, false, Writes.ACTIVE_LANES, false, false);
    private static final Map<Opcode, Behaviour> KNOWN = new ConcurrentHashMap<>();

    static Behaviour of(Instruction instruction) {
        if (instruction.isOpaque()) return UNKNOWN;
        Opcode opcode = instruction.opcode();
        if (opcode.kind() == Kind.CONTROL) {
            Operand.HardwareRegister bits = instruction.hardwareRegister();
            if (bits != null && bits.id() == Operand.HardwareRegister.SCHED_MODE) return SCHEDULING_MODE;
        }
        Behaviour known = KNOWN.get(opcode);
        return known != null ? known : KNOWN.computeIfAbsent(opcode, Behaviour::derive);
    }

    /** Whether it does nothing that the pairing of blocks does not account for. */
    static boolean isIdle(Instruction instruction) {
        return isSetAside(instruction) || instruction.is(Kind.BRANCH);
    }

    static boolean isSetAside(Instruction instruction) {
        return of(instruction).role == Role.SET_ASIDE;
    }

    /** As {@link #role}, knowing that a load into LDS is a store. */
    Role role(Instruction instruction) {
        return role == Role.LOADS && instruction.transfersLds() ? Role.STORES : role;
    }

    boolean readsAllLanes(Instruction instruction) {
        return readsAllLanes || instruction.isDpp();
    }

    private static Behaviour derive(Opcode opcode) {
        String mnemonic = opcode.mnemonic();
        boolean acrossLanes = switch (opcode.kind()) {
            case MATRIX, IMAGE, BVH, EXPORT, LDS_DIRECT -> true;
            default -> opcode.has(Trait.GWS) || ACROSS_LANES.stream().anyMatch(mnemonic::contains);
        };
        Writes writes = Writes.ACTIVE_LANES;
        // An MFMA ignores EXEC, and a WMMA needs every lane on.
        if (opcode.kind() == Kind.MATRIX) writes = Writes.ALL_LANES;
        if (opcode.kind() == Kind.LDS_DIRECT
                || mnemonic.contains("writelane")
                || (mnemonic.contains("_swap_b32") && acrossLanes)) {
            writes = Writes.ANY_LANES;
        }
        boolean takesDwords = mnemonic.endsWith("32")
                && OTHER_WIDTHS.stream().noneMatch(mnemonic::contains)
                && !mnemonic.contains("_pk_");
        return new Behaviour(
                Hash.of(0, mnemonic), roleOf(opcode), acrossLanes, writes, COPIES.contains(mnemonic), takesDwords);
    }

    private static Role roleOf(Opcode opcode) {
        String mnemonic = opcode.mnemonic();
        Kind kind = opcode.kind();
        if (opcode.has(Trait.INDEXED) || UNMODELLED_PREFIXES.stream().anyMatch(mnemonic::startsWith))
            return Role.UNMODELLED;
        if (kind == Kind.WAIT || kind == Kind.NOP || kind == Kind.HINT) return Role.SET_ASIDE;
        if (TIMING.contains(mnemonic) || mnemonic.contains("prefetch")) return Role.SET_ASIDE;
        if (kind.transfersControl()) return Role.TRANSFERS_CONTROL;
        boolean isTransfer = kind == Kind.TENSOR && opcode.has(Trait.LOAD);
        // The effect of s_and_saveexec and the like is their write of EXEC, which is followed as a value.
        boolean setsExec =
                kind == Kind.SALU && opcode.forms().getFirst().writes().contains(Implicit.EXEC);
        boolean isAtomic = opcode.has(Trait.ATOMIC) && opcode.has(Trait.LOAD);
        if (isAtomic || (opcode.has(Trait.EFFECTS) && !isTransfer && !setsExec)) return Role.FENCES;
        if (opcode.has(Trait.STORE)) return Role.STORES;
        return opcode.has(Trait.LOAD) ? Role.LOADS : Role.COMPUTES;
    }
}
