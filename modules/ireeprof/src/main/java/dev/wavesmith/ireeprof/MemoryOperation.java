package dev.wavesmith.ireeprof;

import dev.wavesmith.ireeprof.Events.MemoryEvent;
import org.jspecify.annotations.Nullable;

/** What a memory event records, in the order of the format's codes. */
public enum MemoryOperation {
    UNKNOWN(null, 0),
    SLAB_ACQUIRE(Lifetime.SLAB, 1),
    SLAB_RELEASE(Lifetime.SLAB, -1),
    POOL_RESERVE(Lifetime.POOL_RESERVATION, 1),
    POOL_MATERIALIZE(Lifetime.POOL_RESERVATION, 0),
    POOL_RELEASE(Lifetime.POOL_RESERVATION, -1),
    POOL_WAIT(Lifetime.POOL_RESERVATION, 0),
    QUEUE_ALLOCA(Lifetime.QUEUE_ALLOCATION, 1),
    QUEUE_DEALLOCA(Lifetime.QUEUE_ALLOCATION, -1),
    BUFFER_ALLOCATE(Lifetime.BUFFER_ALLOCATION, 1),
    BUFFER_FREE(Lifetime.BUFFER_ALLOCATION, -1),
    BUFFER_IMPORT(Lifetime.IMPORTED_BUFFER, 1),
    BUFFER_UNIMPORT(Lifetime.IMPORTED_BUFFER, -1);

    /** The layers in which memory is held. One byte may be in several: in a slab, reserved, and given to a queue. */
    public enum Lifetime {
        SLAB,
        POOL_RESERVATION,
        QUEUE_ALLOCATION,
        BUFFER_ALLOCATION,
        IMPORTED_BUFFER;

        private static final Labels LABELS = Labels.of(values());

        public Name label() {
            return LABELS.name(code());
        }

        @SuppressWarnings("EnumOrdinal")
        public int code() {
            return ordinal();
        }
    }

    private static final MemoryOperation[] BY_CODE = values();
    public static final Labels LABELS = Labels.of(BY_CODE);

    private final @Nullable Lifetime lifetime;
    private final int change;

    MemoryOperation(@Nullable Lifetime lifetime, int change) {
        this.lifetime = lifetime;
        this.change = change;
    }

    public static MemoryOperation of(Entry event) {
        long code = event.get(MemoryEvent.TYPE);
        return code < BY_CODE.length ? BY_CODE[(int) code] : UNKNOWN;
    }

    @SuppressWarnings("EnumOrdinal")
    public int code() {
        return ordinal();
    }

    public @Nullable Lifetime lifetime() {
        return lifetime;
    }

    /** Whether {@code event} is about one allocation. A pool event without a reservation, such as a refusal, is not. */
    public boolean hasAllocation(Entry event) {
        return lifetime != null && (lifetime != Lifetime.POOL_RESERVATION || event.is(MemoryEvent.RESERVATION));
    }

    public boolean opens(Entry event) {
        return change > 0 && hasAllocation(event);
    }

    public boolean closes() {
        return change < 0;
    }
}
