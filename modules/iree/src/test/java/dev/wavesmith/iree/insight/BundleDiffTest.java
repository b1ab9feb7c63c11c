package dev.wavesmith.iree.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.wavesmith.base.Glob;
import dev.wavesmith.iree.insight.BundleDiff.Change;
import dev.wavesmith.synth.SyntheticBundle;
import dev.wavesmith.synth.SyntheticBundle.Shape;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BundleDiffTest {
    @TempDir
    Path scratch;

    /** The corpus says: matmuls do half the work, other kernels 1.5 times as much, and the scratch buffer grows. */
    @Test
    void findsTheThreeChangesOfTheDecodeLoop() {
        List<String> trends =
                Trends.of(new BundleDiff(Planted.corpus("real-decode-before"), Planted.corpus("real-decode-after")));
        assertThat(trends.get(0)).matches("The 4 matmul functions: 0\\.5\\d times the work.*");
        assertThat(trends.get(1)).matches("6 other functions: 1\\.5\\d times the work.*");
        assertThat(trends.getLast()).contains("12 allocations grew from 64 KiB to 256 KiB");
    }

    @Test
    void aBundleDoesNotDifferFromItself() {
        for (String name :
                List.of("real-decode-after", "real-two-devices", "real-alloc-churn", "gpu-odd-names", "gpu-no-clock")) {
            BundleDiff diff = new BundleDiff(Planted.corpus(name), Planted.corpus(name));
            assertThat(diff.change()).isZero();
            assertThat(Trends.of(diff)).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "GPU"})
    void otherNoiseAndMoreIterationsAreNoChange(Shape shape) {
        BundleDiff diff = new BundleDiff(
                profile(new SyntheticBundle(shape, 4, 1), 200_000), profile(new SyntheticBundle(shape, 4, 2), 700_000));
        assertThat(diff.iterations()).isGreaterThan(2);
        assertThat(diff.changes()).hasSize(8).noneMatch(Change::isChanged);
        assertThat(Trends.of(diff)).noneMatch(trend -> trend.contains("function"));
    }

    /** Attention is 15% of a step, so a third more of it is 5% in all. */
    @Test
    void aPlantedRegressionIsFoundAndPlaced() {
        BundleDiff diff = new BundleDiff(
                profile(new SyntheticBundle(Shape.GPU, 4, 1), 200_000),
                profile(new SyntheticBundle(Shape.GPU, 4, 2).scale("attention", 1.33), 500_000));
        assertThat(diff.change()).isCloseTo(0.05, within(0.003));
        assertThat(diff.changes())
                .filteredOn(Change::isChanged)
                .singleElement()
                .extracting(Change::name)
                .asString()
                .contains("attention");
    }

    @Test
    void functionsPairAlthoughTheCompilerRenumberedThem() {
        BundleDiff diff = new BundleDiff(
                new Planted()
                        .repeat("m$async_dispatch_0_matmul", 10, 100)
                        .repeat("m$async_dispatch_1_add", 10, 20)
                        .profile(),
                new Planted()
                        .repeat("m$async_dispatch_0_pad", 10, 30)
                        .repeat("m$async_dispatch_1_matmul", 10, 100)
                        .profile());
        assertThat(Trends.of(diff))
                .containsExactly(
                        "m$async_dispatch_0_pad: new, +25.0% on the total time",
                        "m$async_dispatch_1_add: gone, -16.7% on the total time");
        assertThat(diff.timeAfter()).isEqualTo(1300);
    }

    @Test
    void onlyACountThatDepartsFromTheOthersIsAChange() {
        BundleDiff diff = new BundleDiff(
                new Planted()
                        .repeat("prefill", 1, 5000)
                        .repeat("a", 10, 100)
                        .repeat("b", 10, 100)
                        .repeat("c", 10, 100)
                        .profile(),
                new Planted()
                        .repeat("prefill", 1, 5000)
                        .repeat("a", 30, 100)
                        .repeat("b", 30, 100)
                        .repeat("c", 60, 100)
                        .profile());
        assertThat(Trends.of(diff)).containsExactly("c: dispatched more often, +12.5% on the total time");
    }

    @Test
    void refusesWhatCannotBeCompared() {
        BundleProfile timed = Planted.corpus("gpu-basic");
        assertThatThrownBy(() -> new BundleDiff(timed, Planted.corpus("gpu-no-clock")))
                .hasMessageContaining("no usable clock");
        assertThatThrownBy(() -> new BundleDiff(timed, Planted.corpus("real-queue-events-only")))
                .hasMessageContaining("no timed dispatches");
    }

    private BundleProfile profile(SyntheticBundle bundle, long bytes) {
        return BundleProfile.open(bundle.write(scratch.resolve(bytes + ".ireeprof"), bytes), Glob.ALL);
    }
}
