package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.timing.Cost;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.Unit;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each instruction costs, and the loads that are used in another region than their own. It takes the layout for
 * the path, except that a loop's last block is followed by its first, and it measures in cycles of work without stalls.
 */
final class Outlook {
    /** How far to look into a loop's next trip, in instructions. */
    private static final int NEXT_TRIP = 256;

    private static final int NO_USE = -1;

    private final ControlFlow flow;
    private final Instruction[] code;
    private final Timings timings;
    private final Cost[] costs;
    private final boolean[] isAccess;
    private final int[] clock;
    private final int[] slacks;
    private final int[] releases;
    private final @Nullable Region[] regionOf;

    /** By register, walking backwards: the next instruction that touches it, and the clock then. */
    private final int[] users = new int[Registers.COUNT];

    private final int[] useTimes = new int[Registers.COUNT];

    Outlook(Kernel kernel, Timings timings, List<Region> regions) {
        this.flow = kernel.flow();
        this.code = flow.code();
        this.timings = timings;
        this.costs = new Cost[code.length];
        this.isAccess = new boolean[code.length];
        this.clock = new int[code.length + 1];
        this.slacks = new int[code.length];
        this.releases = new int[code.length];
        this.regionOf = new Region[code.length];
        for (Region region : regions) Arrays.fill(regionOf, region.start(), region.end(), region);
        Arrays.fill(slacks, Integer.MAX_VALUE);
        Arrays.fill(users, NO_USE);
        measure();
        for (int block = flow.blockCount() - 1; block >= 0; block--) walkBack(block);
    }

    Timings timings() {
        return timings;
    }

    Cost cost(int at) {
        return costs[at];
    }

    boolean isAccess(int at) {
        return isAccess[at];
    }

    int slack(int at) {
        return slacks[at];
    }

    int release(int at) {
        return releases[at];
    }

    private void measure() {
        int matrixFree = 0;
        for (int at = 0; at < code.length; at++) {
            costs[at] = timings.cost(code[at]);
            isAccess[at] = Instructions.isMemory(code[at]);
            if (costs[at].unit() == Unit.MATRIX) {
                clock[at] = Math.max(clock[at], matrixFree);
                matrixFree = clock[at] + costs[at].busy();
            }
            clock[at + 1] = clock[at] + costs[at].issue();
        }
    }

    private void walkBack(int block) {
        int end = flow.end(block);
        int[] next = flow.graph().successors(block);
        if (next.length > 0 && next[0] <= block) {
            int header = flow.start(next[0]);
            for (int at = Math.min(end, header + NEXT_TRIP) - 1; at >= header; at--)
                noteUses(at, clock[end] + clock[at] - clock[header]);
        }
        for (int at = end - 1; at >= flow.start(block); at--) {
            if (isAccess[at]) followLoad(at);
            noteUses(at, clock[at]);
        }
    }

    private void noteUses(int at, int time) {
        for (int write : code[at].writes()) note(write, NO_USE, time);
        for (int read : code[at].reads()) note(read, at, time);
    }

    private void note(int access, int user, int time) {
        for (int register = Access.first(access); register < Access.end(access); register++) {
            users[register] = user;
            useTimes[register] = time;
        }
    }

    private void followLoad(int load) {
        Region region = regionOf[load];
        int regionEnd = clock[region == null ? load + 1 : region.end()];
        for (int write : code[load].writes()) {
            for (int register = Access.first(write); register < Access.end(write); register++) {
                int user = users[register];
                if (user == NO_USE || useTimes[register] < regionEnd) continue;
                slacks[load] = Math.min(slacks[load], useTimes[register] - regionEnd);
                Region other = regionOf[user];
                if (other == null) continue;
                int otherStart = useTimes[register] - (clock[user] - clock[other.start()]);
                releases[user] = Math.max(releases[user], clock[load] + costs[load].latency() - otherStart);
            }
        }
    }
}
