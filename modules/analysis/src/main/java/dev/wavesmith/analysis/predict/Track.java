package dev.wavesmith.analysis.predict;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.sqtt.code.Site;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sites that a wave passed in its kernel's own code, and when. It stops at the first record that is in doubt. */
final class Track {
    final Wave wave;
    final int engine;
    int[] sites = new int[256];
    /** When each issued; for a wait or the like, when it let the wave go on. */
    long[] times = new long[sites.length];

    /** For how long its unit had no room for each. */
    int[] stalls = new int[sites.length];

    int size;
    long end = Long.MAX_VALUE;
    /** Whether it holds every instruction up to the wave's end. */
    boolean isWhole;
    /** Whether its times cannot be trusted. */
    boolean isDamaged;

    private boolean isStopped;
    /** While the wave is in a function that it called, the site that it will return to. */
    private @Nullable Site returnSite;

    Track(Wave wave, int engine) {
        this.wave = wave;
        this.engine = engine;
    }

    void add(Records records) {
        for (int i = 0; i < records.size() && !isStopped; i++) {
            if (!records.isResolved(i)) isStopped = true;
            else if (records.category(i) == Category.IMMED) add(records.site(i), records.end(i), 0);
            else add(records.site(i), records.time(i) + records.stall(i), records.stall(i));
        }
    }

    private void add(int site, long time, int stall) {
        if (returnSite != null && returnSite.index() != site) return;
        Site place = wave.kernel().site(site);
        CodeLine line = place.line();
        returnSite = line.kind() == Kind.CALL ? wave.kernel().siteFrom(place.image(), line.next()) : null;
        // A barrier may leave one record as the wave arrives and one as it goes on.
        if (size > 0 && sites[size - 1] == site && line.kind() == Kind.BARRIER) size--;
        if (size == sites.length) {
            sites = Arrays.copyOf(sites, 2 * size);
            times = Arrays.copyOf(times, 2 * size);
            stalls = Arrays.copyOf(stalls, 2 * size);
        }
        sites[size] = site;
        stalls[size] = stall;
        times[size++] = time;
    }

    void stop() {
        isStopped = true;
    }

    void end(WaveEnd how) {
        end = how.time();
        isWhole = how.complete() && !isStopped;
        isDamaged = how.lossy() || how.contexts() > 0;
    }

    CodeLine line(int record) {
        return wave.kernel().site(sites[record]).line();
    }

    /** Notes where the wave went from each jump through a register. */
    void addJumps(Map<Long, Long> jumps) {
        for (int i = 0; i + 1 < size; i++) {
            if (line(i).kind() == Kind.JUMP)
                jumps.putIfAbsent(line(i).address(), line(i + 1).address());
        }
    }
}
