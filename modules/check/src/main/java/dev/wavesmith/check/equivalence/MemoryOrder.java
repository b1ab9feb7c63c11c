package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each memory operation of a block its <em>history</em>: the sum of the hashes of the earlier stores and fences
 * that it must stay behind. A sum ignores the order of its terms, so the history is the same after exactly the legal
 * reorderings. A load that a store overtakes gains a term, and one that overtakes a store loses it.
 */
final class MemoryOrder {
    /** What tells two LDS accesses apart. */
    record Rules(boolean tokens, Offsets offsets) {}

    /** When accesses with the same address register and other offsets count as apart. */
    enum Offsets {
        NEVER,
        /** If no lane's bytes can be another's, by {@link AddressBits}. */
        ACROSS_LANES,
        /** If they are in each lane. */
        WITHIN_A_LANE
    }

    /** The LDS stores that have one token, those that have none, or all of them. */
    private static final class Stores {
        long sum;
        /** Of those with a known place: the sums by address register, and by residue and offset of their bytes. */
        final Map<Long, Long> byBase = new HashMap<>();

        final Map<Long, TreeMap<Long, Long>> byByte = new HashMap<>();

        void add(long store, @Nullable LdsPlace place) {
            sum += store;
            if (place == null) return;
            byBase.merge(place.base(), store, Long::sum);
            for (long offset : place.bytes()) {
                byByte.computeIfAbsent(place.residue(offset), _ -> new TreeMap<>())
                        .merge(offset, store, Long::sum);
            }
        }

        long aliasing(@Nullable LdsPlace place) {
            if (place == null) return sum;
            long aliasing = sum - byBase.getOrDefault(place.base(), 0L);
            for (long offset : place.bytes()) {
                TreeMap<Long, Long> stores = byByte.get(place.residue(offset));
                if (stores == null) continue;
                for (long near : stores.subMap(offset - place.reach(), offset + place.reach() + 1)
                        .values()) {
                    aliasing += near;
                }
            }
            return aliasing;
        }
    }

    private static final int[] NO_TOKENS = {};

    private final Rules rules;
    private final Stores allLds = new Stores();
    private final Stores untokened = new Stores();
    private final Map<Integer, Stores> byToken = new HashMap<>();
    private long global;
    private long fences;

    MemoryOrder(Rules rules) {
        this.rules = rules;
    }

    /** The history of a load, a store or a fence. */
    long history(Instruction instruction, Behaviour.Role role, @Nullable LdsPlace place) {
        boolean isFence = role == Behaviour.Role.FENCES;
        long history = 0;
        if (isFence || touchesGlobal(instruction)) history = Hash.of(history, global);
        if (isFence || writesGlobal(instruction, role)) history = Hash.of(history, fences);
        if (!isFence && !touchesLds(instruction)) return history;
        int[] tokens = tokens(instruction, role);
        if (tokens.length == 0) return Hash.of(history, allLds.aliasing(place));
        // The tokens count too, so that a rewrite cannot make its own order legal by claiming others.
        long sum = untokened.aliasing(place);
        for (int token : tokens) sum += Hash.of(stores(token).aliasing(place), token);
        return Hash.of(history, sum);
    }

    /** Takes note of a store or a fence, whose hash includes its history. */
    void add(Instruction instruction, Behaviour.Role role, @Nullable LdsPlace place, long hash) {
        boolean isFence = role == Behaviour.Role.FENCES;
        int[] tokens = tokens(instruction, role);
        if (isFence) fences += hash;
        // A barrier with tokens guards those buffers, and lets loads from global memory pass.
        if (isFence ? tokens.length == 0 : writesGlobal(instruction, role)) global += hash;
        if (!isFence && !writesLds(instruction)) return;
        allLds.add(hash, place);
        if (tokens.length == 0) untokened.add(hash, place);
        for (int token : tokens) stores(token).add(hash, place);
    }

    private Stores stores(int token) {
        return byToken.computeIfAbsent(token, _ -> new Stores());
    }

    private int[] tokens(Instruction instruction, Behaviour.Role role) {
        boolean mayHave = role != Behaviour.Role.FENCES || instruction.is(Kind.BARRIER);
        return rules.tokens && mayHave ? instruction.tokens() : NO_TOKENS;
    }

    private static boolean isLdsOnly(Instruction instruction) {
        return instruction.is(Kind.LDS) || instruction.is(Kind.LDS_DIRECT);
    }

    private static boolean touchesGlobal(Instruction instruction) {
        return !isLdsOnly(instruction);
    }

    private static boolean touchesLds(Instruction instruction) {
        return isLdsOnly(instruction) || instruction.is(Kind.FLAT) || instruction.transfersLds();
    }

    private static boolean writesGlobal(Instruction instruction, Behaviour.Role role) {
        return role == Behaviour.Role.STORES && touchesGlobal(instruction) && !loadsIntoLds(instruction);
    }

    /** For a store. */
    private static boolean writesLds(Instruction instruction) {
        return instruction.transfersLds() ? loadsIntoLds(instruction) : touchesLds(instruction);
    }

    private static boolean loadsIntoLds(Instruction instruction) {
        return instruction.transfersLds() && instruction.opcode().mnemonic().contains("load");
    }
}
