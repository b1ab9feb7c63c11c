package dev.wavesmith.instrument;

import dev.wavesmith.markers.ClockLayout;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/**
 * What the pass plants, and how.
 *
 * @param masks the ids that emit markers, for each scope that does not let all through
 * @param inlineGuard whether the scope check branches inside a marker's assembly instead of around a block
 * @param idBlock which block of 256 ids the module starts in, if the user chose one
 */
public record MarkerOptions(
        Functions functions,
        boolean barriers,
        MemoryRuns memory,
        boolean traceMemory,
        boolean traceLds,
        Map<Scope, Integer> masks,
        boolean inlineGuard,
        Ordering ordering,
        ClockLayout clock,
        OptionalInt idBlock) {

    /** A function gets markers if its size, or its weighted cost, is above the threshold; 0 turns them off. */
    public record Functions(int threshold, boolean weighted) {
        boolean on() {
            return threshold > 0;
        }
    }

    /** One marker for each {@code length} accesses of a run, which a longer gap ends; 0 turns them off. */
    public record MemoryRuns(int length, int largestGap) {
        boolean on() {
            return length > 0;
        }
    }

    /** What keeps the compiler from moving memory accesses across a marker. */
    public enum Ordering {
        NONE,
        ASM,
        FENCE
    }

    /** Reads each setting from its flag, or else from its variable. A bad value is an error. */
    public static MarkerOptions of(Map<Setting, String> flags, Map<String, String> environment) {
        return new OptionsReader(flags, environment).read();
    }

    /** Whether the pass plants markers that the source does not ask for. */
    public boolean isAutomatic() {
        return functions.on() || barriers || memory.on() || traceMemory || traceLds;
    }

    /**
     * For a module that will be linked with others: unless the user chose a block of ids, derives one from a name that
     * sets the module apart.
     */
    public MarkerOptions apartFromOthers(String uniqueName) {
        // The upper half stays free, so that a module's ids can run on past its first block.
        int blocks = Math.max(1, clock.largestId() / MarkerIds.BLOCK_SIZE / 2);
        OptionalInt block =
                idBlock.isPresent() ? idBlock : OptionalInt.of(1 + Math.floorMod(scatter(uniqueName), blocks));
        return new MarkerOptions(
                functions, barriers, memory, traceMemory, traceLds, masks, inlineGuard, ordering, clock, block);
    }

    /** Similar names must not get neighbouring blocks. */
    private static long scatter(String name) {
        return new SplittableRandom(name.hashCode()).nextLong();
    }
}
