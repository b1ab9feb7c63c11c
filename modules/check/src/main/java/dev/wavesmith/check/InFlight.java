package dev.wavesmith.check;

import dev.wavesmith.check.Pending.Cover;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that may be unfinished at one place in a kernel, over all the paths that lead there. */
final class InFlight {
    private final Generation generation;
    /** Null unless remarks are wanted; an entry then outlives its wait, until something shows that wait to be needed. */
    private final @Nullable WaitUses uses;

    private final List<Pending> entries = new ArrayList<>();

    InFlight(Generation generation, @Nullable WaitUses uses) {
        this.generation = generation;
        this.uses = uses;
    }

    InFlight copy() {
        InFlight copy = new InFlight(generation, uses);
        for (Pending entry : entries) copy.entries.add(entry.copy());
        return copy;
    }

    /** Live: removing an entry forgets it. */
    List<Pending> entries() {
        return entries;
    }

    /** Adds an entry in the place of the older ones that it stands for. */
    void add(Pending entry) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).guardsSameAs(entry)) entries.remove(i);
        }
        entries.add(entry);
    }

    void count(Event event, int weight) {
        if (!event.isInOrder()) return;
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).isPushedOutBy(event, weight, generation)) entries.remove(i);
        }
    }

    /** The hardware has let all these events finish. */
    void drain(List<Event> events) {
        if (events.isEmpty()) return;
        for (int i = entries.size() - 1; i >= 0; i--) {
            for (Event proof : entries.get(i).proofs) {
                if (!events.contains(proof)) continue;
                entries.remove(i);
                break;
            }
        }
    }

    /** Applies a wait that is not in the text: the hardware's own, or the mend for an error. */
    void assume(Wait wait) {
        entries.removeIf(entry -> entry.coverBy(0, wait, generation) != null);
    }

    /** Applies the wait that the instruction at {@code at} performs. */
    void await(int at, Wait wait) {
        if (uses == null) {
            assume(wait);
            return;
        }
        for (int i = entries.size() - 1; i >= 0; i--) {
            Pending entry = entries.get(i);
            Cover cover = entry.coverBy(at, wait, generation);
            if (cover == null) continue;
            entry.cover = cover;
            if (uses.isNeededAtOnce(entry)) settle(i);
        }
        coverOlderMemoryUses(at, wait, uses);
    }

    /** Something relies on the entry at {@code index}, so the wait that covers it is needed. */
    void settle(int index) {
        Cover cover = entries.remove(index).cover;
        if (uses != null && cover != null) uses.need(cover);
    }

    boolean join(InFlight other) {
        boolean changed = false;
        int hint = 0;
        for (Pending theirs : other.entries) {
            int index = indexOf(theirs, hint);
            if (index < 0) {
                entries.add(theirs.copy());
                changed = true;
            } else {
                changed |= joinCovers(entries.get(index), theirs);
                changed |= entries.get(index).join(theirs);
                hint = index + 1;
            }
        }
        return changed;
    }

    /** Only the youngest use of memory has an entry, but a wait that leaves it in flight may be meant for older ones. */
    private void coverOlderMemoryUses(int at, Wait wait, WaitUses waitUses) {
        for (Pending entry : List.copyOf(entries)) {
            if (!(entry.guard instanceof Pending.Memory memory) || entry.cover != null) continue;
            int limit = wait.limit(entry.event().counter(generation));
            if (limit == Wait.NO_LIMIT) continue;
            Pending older = entry.older(memory, limit);
            older.cover = older.coverBy(at, wait, generation);
            for (int i = entries.size() - 1; i >= 0; i--) {
                Cover earlier = entries.get(i).cover;
                if (entries.get(i).guardsSameAs(older) && earlier != null && earlier.at() != at) settle(i);
            }
            add(older);
            if (waitUses.isNeededAtOnce(older)) settle(entries.size() - 1);
        }
    }

    /** Two states mostly list their entries in the same order, so the search starts after the last match. */
    private int indexOf(Pending wanted, int hint) {
        for (int step = 0; step < entries.size(); step++) {
            int index = (hint + step) % entries.size();
            if (entries.get(index).joinsWith(wanted)) return index;
        }
        return -1;
    }

    private boolean joinCovers(Pending ours, Pending theirs) {
        Cover mine = ours.cover;
        Cover other = theirs.cover;
        if (mine == null || other == null || uses == null) return false;
        // An entry remembers one wait, so a second is taken to be needed.
        if (other.at() != mine.at() || other.counter() != mine.counter()) uses.need(other);
        else if (other.slack() < mine.slack()) ours.cover = other;
        return !mine.equals(ours.cover);
    }
}
