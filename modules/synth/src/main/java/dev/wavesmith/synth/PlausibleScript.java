package dev.wavesmith.synth;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.code.CodeLine;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Invented but plausible timing: loads take a random time, waits last until they return, and units are sometimes busy. */
public final class PlausibleScript implements Script {
    /** A wait lets at most {@code allowed} operations stay in the queue. */
    private record Bound(ArrayDeque<Long> queue, int allowed) {}

    private static final Pattern COUNT = Pattern.compile("(vm|load|lgkm|ds|km)cnt(?:_dscnt)?[( ](?:0x)?(\\p{XDigit}+)");
    private static final int MOST_IN_FLIGHT = 63;
    private static final int MATRIX_CYCLES = 16;

    private final Script path;
    private final SplittableRandom random;
    private final ArrayDeque<Long> global = new ArrayDeque<>();
    private final ArrayDeque<Long> local = new ArrayDeque<>();
    private final Map<Long, List<Bound>> bounds = new HashMap<>();
    private long matrixFree;

    public PlausibleScript(Script path, long seed) {
        this.path = path;
        this.random = new SplittableRandom(seed);
    }

    @Override
    public boolean taken(CodeLine branch, long visit) {
        return path.taken(branch, visit);
    }

    @Override
    public int data(CodeLine line, long visit) {
        return path.data(line, visit);
    }

    @Override
    public long stall(CodeLine line, long visit, long now) {
        Kind kind = line.kind();
        if (kind == Kind.WAIT) return wait(line, now);
        if (kind == Kind.END) return 200L + random.nextInt(200);
        long stall = random.nextInt(kind.isMemory() ? 3 : 12) == 0 ? random.nextInt(24) : 0;
        if (kind == Kind.MATRIX) {
            stall = Math.max(stall, matrixFree - now);
            matrixFree = now + stall + MATRIX_CYCLES;
        } else if (kind.isVectorMemory()) {
            enqueue(global, now + stall + 450 + random.nextInt(300));
        } else if (kind.isMemory()) {
            enqueue(local, now + stall + (kind == Kind.SMEM ? 220 : 60) + random.nextInt(40));
        }
        return stall;
    }

    private static void enqueue(ArrayDeque<Long> queue, long done) {
        if (queue.size() == MOST_IN_FLIGHT) queue.remove();
        queue.add(done);
    }

    private long wait(CodeLine line, long now) {
        long until = now;
        for (Bound bound : bounds.computeIfAbsent(line.address(), _ -> bounds(line))) {
            while (bound.queue.size() > bound.allowed) until = Math.max(until, bound.queue.remove());
        }
        return until - now;
    }

    private List<Bound> bounds(CodeLine line) {
        Matcher counts = COUNT.matcher(line.text());
        int radix = line.text().contains("0x") ? 16 : 10;
        return counts.results()
                .map(count -> new Bound(
                        count.group(1).matches("vm|load") ? global : local, Integer.parseInt(count.group(2), radix)))
                .toList();
    }
}
