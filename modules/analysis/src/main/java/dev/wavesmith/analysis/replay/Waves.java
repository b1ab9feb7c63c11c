package dev.wavesmith.analysis.replay;

import dev.wavesmith.base.Distribution;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A kernel's traced waves: how long they lived, and the few that stand out. */
public final class Waves {
    private static final int KEPT = 5;

    /** An outlier lives longer than Tukey's far fence, and at least this many times as long as the median wave. */
    private static final double LEAST_OUTLIER_RATIO = 1.25;

    private static final Comparator<WaveRun> IN_ORDER = Comparator.comparingLong(WaveRun::dispatch)
            .thenComparingInt(WaveRun::engine)
            .thenComparingLong(WaveRun::number)
            .thenComparingLong(WaveRun::begin);
    private static final Comparator<WaveRun> SLOWEST_FIRST =
            Comparator.comparingLong((WaveRun wave) -> -wave.cycles()).thenComparing(IN_ORDER);
    private static final Comparator<WaveRun> LATEST_FIRST =
            Comparator.comparingLong((WaveRun wave) -> -wave.heldUp()).thenComparing(IN_ORDER);

    private final Distribution lives = new Distribution();
    private final List<WaveRun> slowest = new ArrayList<>();
    private @Nullable WaveRun latest;
    private long count;
    private long cycles;
    private long habituallyLate;
    private long heldUpByHabit;

    Waves() {}

    /** Those that left records. */
    public long count() {
        return count;
    }

    public long cycles() {
        return cycles;
    }

    /** The cycles of those whose end is in the trace. */
    public Distribution lives() {
        return lives;
    }

    /** Up to five waves that lived far longer than the rest, the slowest first. */
    public List<WaveRun> outliers() {
        long upper = lives.quantile(0.75);
        double fence = Math.max(upper + 3.0 * (upper - lives.quantile(0.25)), LEAST_OUTLIER_RATIO * lives.median());
        return slowest.stream().filter(wave -> wave.cycles() > fence).toList();
    }

    /** The wave that the others waited for longest at barriers. */
    public Optional<WaveRun> latest() {
        return Optional.ofNullable(latest);
    }

    /** How many waves were {@link WaveRun#isHabituallyLate habitually late}. */
    public long habituallyLate() {
        return habituallyLate;
    }

    /** The cycles that others spent waiting for those. */
    public long heldUpByHabit() {
        return heldUpByHabit;
    }

    void add(WaveRun wave, boolean complete) {
        long life = wave.cycles();
        count++;
        cycles += life;
        if (wave.isHabituallyLate()) {
            habituallyLate++;
            heldUpByHabit += wave.heldUp();
        }
        keepIfLatest(wave);
        if (!complete) return;
        lives.add(life);
        if (slowest.size() < KEPT || life >= slowest.getLast().cycles()) keepIfSlow(wave);
    }

    void add(Waves other) {
        count += other.count;
        cycles += other.cycles;
        habituallyLate += other.habituallyLate;
        heldUpByHabit += other.heldUpByHabit;
        lives.add(other.lives);
        other.slowest.forEach(this::keepIfSlow);
        other.latest().ifPresent(this::keepIfLatest);
    }

    private void keepIfSlow(WaveRun wave) {
        slowest.add(wave);
        slowest.sort(SLOWEST_FIRST);
        if (slowest.size() > KEPT) slowest.removeLast();
    }

    private void keepIfLatest(WaveRun wave) {
        if (wave.heldUp() > 0 && (latest == null || LATEST_FIRST.compare(wave, latest) < 0)) latest = wave;
    }
}
