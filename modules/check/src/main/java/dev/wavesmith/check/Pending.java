package dev.wavesmith.check;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Event.Stage;
import dev.wavesmith.isa.waits.Wait;
import org.jspecify.annotations.Nullable;

/** A {@link Guard} that may still hold, with the fewest younger events that any path has put after it. */
final class Pending {
    /** The {@link #producer} of what a function's caller left in flight. */
    static final int CALLER = -1;

    private static final int UNCOVERED = -1;
    private static final int AGE_MASK = 0xff;
    /** Where {@link #ages} counts VALU instructions of all kinds. */
    private static final int VALUS_SHIFT = Long.SIZE - Byte.SIZE;

    final Guard guard;
    int producer;
    /** Whether an unknown instruction has run since, which may have waited or counted. */
    boolean isInDoubt;
    /** For a transfer: the most that any path leaves in flight, of this one and the older ones that it stands for. */
    byte transfers;

    /** A byte for each of the guard's proofs, in their order: how many events of that kind have followed. */
    private long ages;
    /** The last wait that made it safe, kept only to learn which waits are needed. */
    private int coverAt = UNCOVERED;
    /** The event through which that wait covers it, and the highest limit with which it would. */
    private Event coverProof;

    private byte slack;

    Pending(int producer, Guard guard) {
        this.producer = producer;
        this.guard = guard;
        this.coverProof = guard.event;
        this.transfers = (byte) (guard.use.isTransfer() ? 1 : 0);
    }

    Pending copy() {
        Pending copy = new Pending(producer, guard);
        copy.isInDoubt = isInDoubt;
        copy.transfers = transfers;
        copy.ages = ages;
        copy.takeCover(this);
        return copy;
    }

    /** An entry for whichever older uses of memory have exactly {@code count} events after them. */
    Pending older(int count) {
        Pending older = new Pending(producer, guard.older());
        older.ages = count;
        return older;
    }

    boolean isCovered() {
        return coverAt != UNCOVERED;
    }

    boolean isCoveredBy(int at) {
        return coverAt == at;
    }

    /** A covered entry has finished, so its ages must not drag down those of one that has not. */
    boolean joinsWith(Pending other) {
        return isCovered() == other.isCovered() && guard.isSameAs(other.guard) && guard.proofs == other.guard.proofs;
    }

    /** Notes an instruction's events that finish in order, and says whether a counter could no longer hold this too. */
    boolean isPushedOutBy(long events, int weight, Generation generation) {
        if (guard.isMatrixInput() && (events & Guard.VALU_EVENTS) != 0) {
            ages += 1L << VALUS_SHIFT;
            if (ages >>> VALUS_SHIFT >= Event.VALUS_UNTIL_INPUTS_ARE_READ) return true;
        }
        for (long rest = events & guard.proofs; rest != 0; rest &= rest - 1) {
            Event proof = Event.first(rest);
            ages += (long) weight << shift(proof);
            if (age(proof) >= proof.counter(generation).capacity(generation)) return true;
        }
        return false;
    }

    /** The proof through which {@code wait} ensures it, by the latest stage that will do; null if it does not. */
    @Nullable
    Event proofIn(Wait wait, Generation generation) {
        Event best = null;
        for (long rest = guard.proofs; rest != 0; rest &= rest - 1) {
            Event proof = Event.first(rest);
            if (wait.limit(proof.counter(generation)) > age(proof)) continue;
            if (proof.stage() == Stage.DONE) return proof;
            if (best == null || proof == guard.event) best = proof;
        }
        return best;
    }

    void cover(int at, Event proof) {
        coverAt = at;
        coverProof = proof;
        slack = (byte) age(proof);
    }

    /** Takes the place of an older entry with the same guard. */
    void succeed(Pending older, Generation generation) {
        transfers = (byte)
                Math.min(older.transfers + 1, guard.event.counter(generation).capacity(generation));
    }

    /** A wait that does not cover a transfer still sees to the older ones for which its limit leaves no room. */
    void thinOut(Wait wait, Generation generation) {
        int limit = wait.limit(guard.event.counter(generation));
        if (limit != Wait.NO_LIMIT) transfers = (byte) Math.min(transfers, limit - age(guard.event));
    }

    /** Something relies on it, so the wait that covers it is needed. */
    void claimCover(WaitUses uses) {
        if (isCovered()) uses.need(coverAt, coverProof, slack);
    }

    /** The weakest wait on its own counter that ensures it. */
    Wait neededWait(Generation generation) {
        return Wait.of(guard.event.counter(generation), age(guard.event));
    }

    /** Takes the worse of two paths, and says whether that was the other's. */
    boolean join(Pending other, @Nullable WaitUses uses) {
        boolean changed = isInDoubt && !other.isInDoubt;
        isInDoubt &= other.isInDoubt;
        if (other.transfers > transfers && !isCovered()) {
            transfers = other.transfers;
            changed = true;
        }
        if (uses != null && isCovered()) changed |= joinCovers(other, uses);
        if (ages == other.ages) return changed;
        if (other.age(guard.event) < age(guard.event)) producer = other.producer;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            long excess = (ages >>> shift & AGE_MASK) - (other.ages >>> shift & AGE_MASK);
            if (excess <= 0) continue;
            ages -= excess << shift;
            changed = true;
        }
        return changed;
    }

    /** An entry remembers one wait, so a second is taken to be needed. */
    private boolean joinCovers(Pending other, WaitUses uses) {
        if (other.coverAt != coverAt || other.coverProof != coverProof) {
            other.claimCover(uses);
            return false;
        }
        if (other.slack >= slack) return false;
        takeCover(other);
        return true;
    }

    private void takeCover(Pending other) {
        coverAt = other.coverAt;
        coverProof = other.coverProof;
        slack = other.slack;
    }

    private int age(Event proof) {
        return (int) (ages >>> shift(proof)) & AGE_MASK;
    }

    private int shift(Event proof) {
        return Byte.SIZE * Long.bitCount(guard.proofs & (proof.bit() - 1));
    }
}
