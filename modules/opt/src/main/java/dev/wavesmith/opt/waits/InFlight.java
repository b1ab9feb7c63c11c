package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaveMode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that may be unfinished at one point of a kernel: an {@link EventQueue} for each kind of event. */
final class InFlight {
    /** What a function's caller may have left unfinished, one event for each counter that a callee waits on. */
    private static final List<Event> INHERITED =
            List.of(Event.VMEM_LOAD, Event.SAMPLE, Event.BVH, Event.LDS, Event.SMEM, Event.EXPORT_OTHER);

    final WaveMode mode;
    private final Generation generation;
    private final @Nullable EventQueue[] queues = new EventQueue[Event.ALL.size()];
    /** The events that have a queue. */
    private long active;

    private InFlight(Generation generation, WaveMode mode) {
        this.generation = generation;
        this.mode = mode;
    }

    static InFlight atStart(Kernel kernel, int block, long tracked) {
        Generation generation = kernel.target().generation();
        InFlight state = new InFlight(generation, new WaveMode(generation, kernel.waveSize()));
        if (kernel.isEntry() || block != 0) return state;
        state.mode.afterUnknownCode();
        for (Event event : INHERITED) {
            int capacity = state.capacity(event);
            if (capacity > 0 && (tracked & event.bit()) != 0) state.issue(event, EventQueue.INHERITED, capacity, true);
        }
        return state;
    }

    /** A copy that has only some of the events. */
    InFlight copy(long events) {
        InFlight copy = new InFlight(generation, mode.copy());
        copy.active = active & events;
        for (long rest = copy.active; rest != 0; rest &= rest - 1) {
            copy.queues[Long.numberOfTrailingZeros(rest)] =
                    queue(Event.first(rest)).copy();
        }
        return copy;
    }

    boolean join(InFlight other, int[] scratch) {
        boolean changed = mode.join(other.mode);
        for (long rest = other.active; rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            changed |= open(event).join(other.queue(event), scratch);
        }
        return changed;
    }

    long active() {
        return active;
    }

    /** For an event that is {@link #active}. */
    EventQueue queue(Event event) {
        return Objects.requireNonNull(queues[event.ordinal()]);
    }

    /** The age of an instruction's youngest event of one kind; -1 if it has finished. */
    int age(Event event, int at) {
        EventQueue queue = queues[event.ordinal()];
        int n = queue == null ? -1 : queue.placeOf(at);
        return n < 0 ? -1 : queue(event).age(n);
    }

    /** Counts an event, and keeps its instruction if that {@code guards} anything. */
    void issue(Event event, int at, int weight, boolean guards) {
        EventQueue queue = open(event);
        int capacity = capacity(event);
        queue.count(event.isInOrder() ? weight : 0, capacity);
        // A full counter stalls the wave, which acts as a wait.
        if (event.isInOrder()) queue.retire(capacity, null);
        if (guards && (event.isInOrder() || !queue.holds(at))) queue.add(at);
    }

    void apply(Wait wait) {
        for (long rest = active; rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            int limit = wait.limit(event.counter(generation));
            if (limit != Wait.NO_LIMIT && (limit == 0 || event.isInOrder())) retire(event, limit);
        }
    }

    void drain(long events) {
        for (long rest = active & events; rest != 0; rest &= rest - 1) retire(Event.first(rest), 0);
    }

    /** Whether a wait on this counter could find anything to wait for. */
    boolean exceeds(Counter counter, int limit) {
        for (long rest = active; rest != 0; rest &= rest - 1) {
            Event event = Event.first(rest);
            if (event.counter(generation) != counter) continue;
            if (event.isInOrder() ? queue(event).bound() > limit : limit == 0) return true;
        }
        return false;
    }

    private void retire(Event event, int limit) {
        EventQueue queue = queues[event.ordinal()];
        if (queue == null) return;
        boolean impliesOthers = event.stage() == Event.Stage.DONE && (active & EventSet.EARLY) != 0;
        queue.retire(limit, impliesOthers ? at -> finishEarlyEvents(event, at, limit) : null);
        if (limit > 0) return;
        queues[event.ordinal()] = null;
        active &= ~event.bit();
    }

    private void finishEarlyEvents(Event done, int at, int limit) {
        EventQueue own = queue(done);
        for (int n = own.size() - 1; n >= 0 && own.age(n) < limit; n--) {
            // A loop has issued the same instruction again.
            if (own.instruction(n) == at) return;
        }
        for (long rest = active & EventSet.EARLY; rest != 0; rest &= rest - 1)
            queue(Event.first(rest)).remove(at);
    }

    private EventQueue open(Event event) {
        EventQueue queue = queues[event.ordinal()];
        if (queue == null) {
            queue = new EventQueue();
            queues[event.ordinal()] = queue;
            active |= event.bit();
        }
        return queue;
    }

    private int capacity(Event event) {
        return event.counter(generation).capacity(generation);
    }
}
