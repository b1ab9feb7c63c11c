package dev.wavesmith.markers;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The payload that records one memory access of a wave: EXEC's two halves, some words that all lanes share, and the
 * words of every lane, active or not.
 */
public record AddressTrace(Space space, String operation, int lanes) {
    static final String NAME_PREFIX = "addr_trace_";

    private static final int EXEC_WORDS = 2;
    private static final Map<String, List<AddressTrace>> BY_NAME = byName();
    /** A descriptor's second word: the top of the 48-bit base, and above it the stride. */
    private static final int BASE_HIGH_BITS = 16;

    private static final int STRIDE_MASK = 0x3FFF;

    /** The kinds of address, with the prefix of their markers' names. */
    public enum Space {
        /** Each lane's low word, then its high word. */
        GLOBAL("", 0, 2),
        LDS("lds_", 0, 1),
        /** The descriptor's first two words and the scalar offset; then the lanes' offsets. */
        BUFFER("buffer_", 3, 1),
        /** As a buffer, and after all the offsets come the lanes' indices. */
        STRUCT_BUFFER("struct_buffer_", 3, 2),
        /** Four times the number of the other lane. */
        PERMUTE("ds_", 0, 1);

        private final String prefix;
        private final int sharedWords;
        private final int wordsPerLane;

        Space(String prefix, int sharedWords, int wordsPerLane) {
            this.prefix = prefix;
            this.sharedWords = sharedWords;
            this.wordsPerLane = wordsPerLane;
        }

        private List<String> operations() {
            return this == PERMUTE ? List.of("permute", "bpermute") : List.of("load", "store", "atomic");
        }
    }

    /** The wave size follows from the payload's length, so linked modules need not agree on it. */
    static Optional<AddressTrace> of(String markerName, int payloadWords) {
        for (AddressTrace trace : BY_NAME.getOrDefault(markerName, List.of())) {
            if (trace.payloadWords() == payloadWords) return Optional.of(trace);
        }
        return Optional.empty();
    }

    private static Map<String, List<AddressTrace>> byName() {
        Map<String, List<AddressTrace>> all = new HashMap<>();
        for (Space space : Space.values()) {
            for (String operation : space.operations()) {
                AddressTrace wave32 = new AddressTrace(space, operation, 32);
                all.put(wave32.markerName(), List.of(wave32, new AddressTrace(space, operation, 64)));
            }
        }
        return all;
    }

    public String markerName() {
        return NAME_PREFIX + accessName();
    }

    /** A name such as {@code lds_store}. */
    public String accessName() {
        return space.prefix + operation;
    }

    public int payloadWords() {
        return EXEC_WORDS + space.sharedWords + space.wordsPerLane * lanes;
    }

    /** The mask of the lanes that took part. */
    public long activeLanes(int[] payload) {
        return join(payload[0], payload[1]) & -1L >>> (Long.SIZE - lanes);
    }

    /** The byte address that a lane used. A buffer is taken to be linear, not swizzled. */
    public long address(int[] payload, int lane) {
        int first = EXEC_WORDS + space.sharedWords;
        return switch (space) {
            case GLOBAL -> join(payload[first + 2 * lane], payload[first + 2 * lane + 1]);
            case LDS, PERMUTE -> Integer.toUnsignedLong(payload[first + lane]);
            case BUFFER -> bufferAddress(payload, payload[first + lane], 0);
            case STRUCT_BUFFER -> bufferAddress(payload, payload[first + lane], payload[first + lanes + lane]);
        };
    }

    private static long bufferAddress(int[] payload, int laneOffset, int index) {
        int secondWord = payload[EXEC_WORDS + 1];
        long base = join(payload[EXEC_WORDS], secondWord & (1 << BASE_HIGH_BITS) - 1);
        long stride = Integer.toUnsignedLong(secondWord) >>> BASE_HIGH_BITS & STRIDE_MASK;
        long scalarOffset = Integer.toUnsignedLong(payload[EXEC_WORDS + 2]);
        return base + scalarOffset + Integer.toUnsignedLong(laneOffset) + stride * Integer.toUnsignedLong(index);
    }

    private static long join(int low, int high) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }
}
