package dev.wavesmith.check;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that may be unfinished at one place in a kernel, over all the paths that lead there. */
final class InFlight {
    private static final long IN_ORDER =
            Event.ALL.stream().filter(Event::isInOrder).mapToLong(Event::bit).sum();

    private final Generation generation;
    /** Null unless remarks are wanted; an entry then outlives its wait, until something shows that wait to be needed. */
    private final @Nullable WaitUses uses;

    private final GuardedRegisters guarded;
    private Pending[] entries;
    private int size;
    /** The events that count for some entry, and perhaps more. */
    private long counted;

    InFlight(Generation generation, @Nullable WaitUses uses) {
        this.generation = generation;
        this.uses = uses;
        this.guarded = new GuardedRegisters();
        this.entries = new Pending[1];
    }

    private InFlight(InFlight original) {
        generation = original.generation;
        uses = original.uses;
        guarded = original.guarded.copy();
        size = original.size;
        counted = original.counted;
        entries = new Pending[size + 1];
        for (int i = 0; i < size; i++) entries[i] = original.entries[i].copy();
    }

    InFlight copy() {
        return new InFlight(this);
    }

    int size() {
        return size;
    }

    Pending get(int index) {
        return entries[index];
    }

    /** Whether an instruction on one of the ALUs may depend on an entry. */
    boolean mayConcern(Instruction instruction) {
        return size > 0 && guarded.concern(instruction);
    }

    /** Makes {@link #mayConcern} exact again for the registers of an instruction, which fold to {@code mask}. */
    void refresh(Instruction instruction, long mask) {
        guarded.removeAll(instruction.reads());
        guarded.removeAll(instruction.writes());
        for (int i = 0; i < size; i++) {
            if ((entries[i].guard.mask & mask) != 0) guarded.add(entries[i].guard);
        }
    }

    /**
     * An instruction raises {@code events}. Its {@code guards}, of which one on memory comes last, take the place of the
     * older ones that they stand for.
     */
    void issue(int at, long events, int weight, List<Guard> guards) {
        if (guards.isEmpty() && (events & counted & IN_ORDER) == 0) return;
        long mask = 0;
        for (int i = 0; i < guards.size(); i++) mask |= guards.get(i).mask;
        long stillCounted = 0;
        Pending transfer = null;
        for (int i = size - 1; i >= 0; i--) {
            Guard guard = entries[i].guard;
            boolean isOver = (guard.counted & events) != 0
                    && (entries[i].isPushedOutBy(events & IN_ORDER, weight, generation)
                            || (((guard.mask & mask) != 0 || guard.isMemory())
                                    && isAmong(guard, guards, guards.size())));
            if (isOver && entries[i].transfers > 0 && !entries[i].isCovered() && isAmong(guard, guards, guards.size()))
                transfer = entries[i];
            if (isOver) remove(i);
            else stillCounted |= guard.counted;
        }
        counted = stillCounted;
        for (int i = 0; i < guards.size(); i++) {
            if (!isAmong(guards.get(i), guards, i)) add(new Pending(at, guards.get(i)));
        }
        if (transfer != null) entries[size - 1].succeed(transfer, generation);
    }

    /** The hardware has let all these events finish. */
    void drain(List<Event> events) {
        for (int i = 0; i < events.size(); i++) {
            long event = events.get(i).bit();
            if ((counted & event) == 0) continue;
            removeIf(entry -> (entry.guard.proofs & event) != 0);
            counted &= ~event;
        }
    }

    /** Applies a wait that is not in the text: the hardware's own, or the mend for an error. */
    void assume(Wait wait) {
        removeIf(entry -> entry.proofIn(wait, generation) != null);
    }

    /** Applies the wait that the instruction at {@code at} performs. */
    void await(int at, Wait wait) {
        long awaited = 0;
        for (long rest = counted; rest != 0; rest &= rest - 1) {
            if (wait.has(Event.first(rest).counter(generation))) awaited |= Long.lowestOneBit(rest);
        }
        if (awaited == 0) return;
        for (int i = size - 1; i >= 0; i--) {
            if ((entries[i].guard.proofs & awaited) != 0) cover(i, at, wait);
        }
        if (uses != null) coverOlderMemoryUses(at, wait);
    }

    /** Something relies on the entry at {@code index}, so the wait that covers it is needed. */
    void settle(int index) {
        if (uses != null) entries[index].claimCover(uses);
        remove(index);
    }

    private void remove(int index) {
        System.arraycopy(entries, index + 1, entries, index, --size - index);
    }

    void removeIf(Predicate<Pending> isOver) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (!isOver.test(entries[i])) entries[kept++] = entries[i];
        }
        size = kept;
    }

    boolean join(InFlight other) {
        boolean changed = false;
        int own = size;
        int hint = 0;
        for (int i = 0; i < other.size; i++) {
            Pending theirs = other.entries[i];
            int index = indexOf(theirs, hint, own);
            if (index < 0) {
                add(theirs.copy());
                changed = true;
            } else {
                changed |= entries[index].join(theirs, uses);
                hint = index + 1;
            }
        }
        return changed;
    }

    private void add(Pending entry) {
        if (size == entries.length) entries = Arrays.copyOf(entries, 2 * size);
        entries[size++] = entry;
        guarded.add(entry.guard);
        counted |= entry.guard.counted;
    }

    private void cover(int index, int at, Wait wait) {
        Pending entry = entries[index];
        Event proof = entry.proofIn(wait, generation);
        if (proof == null) {
            if (entry.transfers > 0) entry.thinOut(wait, generation);
            return;
        }
        boolean wasCovered = entry.isCovered();
        entry.cover(at, proof);
        if (uses == null || uses.isNeededAtOnce(entry)) settle(index);
        else if (!wasCovered) mergeIntoTwin(index, at, wait);
    }

    /** Another path may have covered the same guard already. Left apart, such twins would pile up at each join. */
    private void mergeIntoTwin(int index, int at, Wait wait) {
        Pending entry = entries[index];
        for (int i = 0; i < size; i++) {
            if (i == index || !entries[i].joinsWith(entry)) continue;
            Event proof = entries[i].proofIn(wait, generation);
            if (proof != null) entries[i].cover(at, proof);
            entries[i].join(entry, uses);
            remove(index);
            return;
        }
    }

    /** Only the youngest use of memory has an entry, but a wait that leaves it in flight may be meant for older ones. */
    private void coverOlderMemoryUses(int at, Wait wait) {
        List<Pending> olderOnes = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            Guard guard = entries[i].guard;
            if (!guard.isMemory() || entries[i].isCovered()) continue;
            int limit = wait.limit(guard.event.counter(generation));
            if (limit != Wait.NO_LIMIT) olderOnes.add(entries[i].older(limit));
        }
        for (Pending older : olderOnes) {
            for (int i = size - 1; i >= 0; i--) {
                if (entries[i].guard.isSameAs(older.guard) && !entries[i].isCoveredBy(at)) settle(i);
            }
            removeIf(entry -> entry.guard.isSameAs(older.guard));
            add(older);
            cover(size - 1, at, wait);
        }
    }

    private static boolean isAmong(Guard guard, List<Guard> guards, int count) {
        for (int i = 0; i < count; i++) {
            if (guards.get(i).isSameAs(guard)) return true;
        }
        return false;
    }

    /** Two states mostly list their entries in the same order, so the search starts after the last match. */
    private int indexOf(Pending wanted, int hint, int end) {
        for (int index = hint; index < end; index++) {
            if (entries[index].joinsWith(wanted)) return index;
        }
        for (int index = 0; index < hint; index++) {
            if (entries[index].joinsWith(wanted)) return index;
        }
        return -1;
    }
}
