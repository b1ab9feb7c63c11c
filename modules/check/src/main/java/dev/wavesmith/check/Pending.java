package dev.wavesmith.check;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Wait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that an earlier instruction may not have finished with: some registers, or a use of memory. */
final class Pending {
    /** The {@link #producer} of what a function's caller left in flight. */
    static final int CALLER = -1;

    /** What is guarded. Of two entries with equal guards, the younger stands for both. */
    sealed interface Guard {}

    /** Registers that have yet to be written, or else to be read. */
    record Registers(int first, int count, int half, boolean isResult) implements Guard {
        static Registers of(int access, boolean isResult) {
            return new Registers(
                    Access.first(access),
                    Access.count(access),
                    Access.half(access).ordinal(),
                    isResult);
        }
    }

    /** @param isOlder stands for the unnamed older uses that a partial wait covers */
    record Memory(MemoryUse use, List<Integer> tokens, boolean isOlder) implements Guard {}

    /** The wait at {@code at} ensured the entry on {@code counter}, and would have with any limit up to {@code slack}. */
    record Cover(int at, Counter counter, int slack) {}

    final Guard guard;
    /** The guarded registers as an {@link Access}, and their {@link Paths#mask}; 0 for memory. */
    final int access;

    final long mask;
    /** The events of the producer that prove it finished. The first is the entry's own. */
    final List<Event> proofs;

    /** For each proof, the fewest events of that kind that have followed on any path. */
    private final int[] younger;
    /** For a matrix input, the same over all kinds of vector ALU event. */
    private int youngerValus;

    int producer;
    /** The last wait that made it safe, kept only to learn which waits are needed. */
    @Nullable
    Cover cover;
    /** Whether an unknown instruction has run since, which may have waited or counted. */
    boolean isInDoubt;

    Pending(int producer, Guard guard, int access, List<Event> proofs) {
        this.producer = producer;
        this.guard = guard;
        this.access = access;
        this.mask = guard instanceof Registers ? Paths.mask(access) : 0;
        this.proofs = proofs;
        this.younger = new int[proofs.size()];
    }

    private Pending(Pending original) {
        producer = original.producer;
        guard = original.guard;
        access = original.access;
        mask = original.mask;
        proofs = original.proofs;
        younger = original.younger.clone();
        youngerValus = original.youngerValus;
        cover = original.cover;
        isInDoubt = original.isInDoubt;
    }

    Pending copy() {
        return new Pending(this);
    }

    /** An entry for whichever older uses of memory have exactly {@code count} events after them. */
    Pending older(Memory memory, int count) {
        Pending older = new Pending(producer, new Memory(memory.use(), memory.tokens(), true), 0, proofs);
        older.younger[0] = count;
        return older;
    }

    Event event() {
        return proofs.getFirst();
    }

    boolean isResult() {
        return guard instanceof Registers registers && registers.isResult();
    }

    boolean guardsSameAs(Pending other) {
        return mask == other.mask && event() == other.event() && guard.equals(other.guard);
    }

    /** A covered entry has finished, so its counts must not drag down those of one that has not. */
    boolean joinsWith(Pending other) {
        return guardsSameAs(other) && (cover == null) == (other.cover == null) && proofs.equals(other.proofs);
    }

    /** Notes a younger event, and says whether its counter could no longer hold this entry too. */
    boolean isPushedOutBy(Event event, int weight, Generation generation) {
        if (event.stage() == Event.Stage.COMPUTED && event().stage() == Event.Stage.COMPUTED && !isResult()) {
            if (++youngerValus >= Event.VALUS_UNTIL_INPUTS_ARE_READ) return true;
        }
        int proof = proofs.indexOf(event);
        if (proof < 0) return false;
        younger[proof] += weight;
        return younger[proof] >= event.counter(generation).capacity(generation);
    }

    /** How {@code wait} ensures it, by the latest stage that will do; null if it does not. */
    @Nullable
    Cover coverBy(int at, Wait wait, Generation generation) {
        Cover best = null;
        for (int i = 0; i < younger.length; i++) {
            Counter counter = proofs.get(i).counter(generation);
            if (wait.limit(counter) <= younger[i]
                    && (best == null || proofs.get(i).stage() == Event.Stage.DONE)) {
                best = new Cover(at, counter, younger[i]);
            }
        }
        return best;
    }

    /** The weakest wait on its own counter that ensures it. */
    Wait neededWait(Generation generation) {
        return Wait.of(event().counter(generation), younger[0]);
    }

    /** Takes the worse of two paths, and says whether that was the other's. Covers are joined by the caller. */
    boolean join(Pending other) {
        boolean changed = (isInDoubt && !other.isInDoubt) || other.youngerValus < youngerValus;
        youngerValus = Math.min(youngerValus, other.youngerValus);
        isInDoubt &= other.isInDoubt;
        if (other.younger[0] < younger[0]) producer = other.producer;
        for (int i = 0; i < younger.length; i++) {
            changed |= other.younger[i] < younger[i];
            younger[i] = Math.min(younger[i], other.younger[i]);
        }
        return changed;
    }
}
