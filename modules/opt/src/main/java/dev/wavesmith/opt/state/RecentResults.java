package dev.wavesmith.opt.state;

import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ALU results that may still be in the pipeline, each with the distance that {@code s_delay_alu} would name. */
final class RecentResults {
    /** The three ways to name a producer, with the greatest distance of each. */
    enum Pipe {
        TRANS("TRANS32_DEP_", 3),
        VALU("VALU_DEP_", 4),
        SALU("SALU_CYCLE_", 3);

        final String prefix;
        final int reach;

        Pipe(String prefix, int reach) {
            this.prefix = prefix;
            this.reach = reach;
        }
    }

    private static final class Result {
        final int access;
        final Pipe pipe;

        /** The instructions of its pipe since, itself included. */
        int distance;

        /** The plain vector instructions since. */
        int valus;

        int cycles;

        Result(int access, Pipe pipe) {
            this.access = access;
            this.pipe = pipe;
        }

        boolean join(Result other) {
            boolean changed = other.distance < distance || other.valus < valus || other.cycles > cycles;
            distance = Math.min(distance, other.distance);
            valus = Math.min(valus, other.valus);
            cycles = Math.max(cycles, other.cycles);
            return changed;
        }

        Result copy() {
            Result copy = new Result(access, pipe);
            copy.distance = distance;
            copy.valus = valus;
            copy.cycles = cycles;
            return copy;
        }
    }

    private final List<Result> results = new ArrayList<>();

    RecentResults copy() {
        RecentResults copy = new RecentResults();
        copy.join(this);
        return copy;
    }

    boolean join(RecentResults other) {
        boolean changed = false;
        for (Result theirs : other.results) {
            Result ours = null;
            for (Result result : results) {
                if (result.access == theirs.access && result.pipe == theirs.pipe) ours = result;
            }
            if (ours == null) results.add(theirs.copy());
            changed |= ours == null || ours.join(theirs);
        }
        return changed;
    }

    void clear() {
        results.clear();
    }

    /** The one or two dependencies to name before an instruction. It will have waited for them, so they are forgotten. */
    List<String> await(Instruction consumer) {
        Result trans = null;
        Result valu = null;
        Result salu = null;
        for (int i = results.size() - 1; i >= 0; i--) {
            Result result = results.get(i);
            if (!Access.overlap(consumer.reads(), result.access)) continue;
            results.remove(i);
            switch (result.pipe) {
                case TRANS -> trans = trans == null || result.distance < trans.distance ? result : trans;
                case VALU -> valu = valu == null || result.distance < valu.distance ? result : valu;
                case SALU -> salu = salu == null || result.cycles > salu.cycles ? result : salu;
            }
        }
        if (trans == null && valu == null && salu == null) return List.of();
        List<String> names = new ArrayList<>(2);
        if (trans != null) names.add(Pipe.TRANS.prefix + trans.distance);
        // A plain result from before the transcendental is there by the time that its result is.
        if (valu != null && (trans == null || valu.distance <= trans.valus))
            names.add(Pipe.VALU.prefix + valu.distance);
        if (salu != null && names.size() < 2) names.add(Pipe.SALU.prefix + Math.min(salu.cycles, Pipe.SALU.reach));
        return names;
    }

    /** VCC, SCC, EXEC and M0 have paths of their own. */
    void produce(Instruction producer, Pipe pipe, int latency) {
        for (int write : producer.writes()) {
            if (Access.first(write) >= Registers.VCC_LO) continue;
            for (int i = results.size() - 1; i >= 0; i--) {
                if (Access.overlap(results.get(i).access, write)) results.remove(i);
            }
            Result result = new Result(write, pipe);
            result.cycles = latency;
            results.add(result);
        }
    }

    /** An instruction has issued, on one of the pipes or on none. */
    void advance(@Nullable Pipe pipe, int cycles) {
        for (int i = results.size() - 1; i >= 0; i--) {
            Result result = results.get(i);
            result.cycles -= cycles;
            if (result.pipe == pipe && pipe != Pipe.SALU) result.distance++;
            if (pipe == Pipe.VALU) result.valus++;
            if (result.cycles <= 0 || result.distance > result.pipe.reach) results.remove(i);
        }
    }
}
