package dev.wavesmith.iree.insight;

import static dev.wavesmith.ireeprof.MemoryOperation.QUEUE_ALLOCA;
import static dev.wavesmith.ireeprof.MemoryOperation.QUEUE_DEALLOCA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.wavesmith.base.Distribution;
import dev.wavesmith.base.Texts;
import dev.wavesmith.iree.insight.MemoryUse.Block;
import dev.wavesmith.ireeprof.QueueOperation;
import dev.wavesmith.testkit.Corpus;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BundleProfileTest {
    @Test
    void aGapIsSplitAtItsNextWorksSubmissionAndReadiness() {
        DeviceProfile device = new Planted()
                .submit(2, 300, 700)
                .span(QueueOperation.EXECUTE, 2, 750, 900)
                .dispatch("b", 2, 760, 880)
                .dispatch("a", 1, 100, 150)
                .dispatch("a", 1, 155, 200)
                .span(QueueOperation.COPY, 3, 870, 930)
                .dispatch("a", 4, 1000, 1010)
                .profile()
                .devices()
                .getFirst();
        assertThat(Stream.of(Activity.values()).map(device::time))
                .containsExactly(225L, 50L, 0L, 0L, 15L, 100L, 400L, 50L, 70L);
        assertThat(device.gaps())
                .containsExactly(
                        new DeviceProfile.Gap(200, 550, Activity.WAITING, "execute", 2),
                        new DeviceProfile.Gap(930, 70, Activity.UNKNOWN, "a", 4));
    }

    @Test
    void spansInAnyOrderCoverWhatTheyCover() {
        SplittableRandom random = new SplittableRandom(1);
        Planted planted = new Planted();
        BitSet busy = new BitSet();
        List<Long> durations = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            int start = random.nextInt(20_000) * 10;
            int length = random.nextInt(1, 100);
            planted.dispatch("f", i + 1, start, start + length);
            busy.set(start, start + length);
            durations.add((long) length);
        }
        DeviceProfile device = planted.profile().devices().getFirst();
        assertThat(device.time(Activity.DISPATCH)).isEqualTo(busy.cardinality());
        assertThat(device.length()).isEqualTo(busy.length() - busy.nextSetBit(0));
        durations.sort(null);
        Distribution time = device.functions().getFirst().time();
        assertThat(List.of(time.median(), time.quantile(0.9)))
                .containsExactly(durations.get(2499), durations.get(4499));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "real-decode-before",
                "real-two-devices",
                "gpu-basic",
                "gpu-counters-metrics",
                "gpu-dropped-invalid"
            })
    void totalsAgreeWithThoseOfIreeProfile(String name) {
        BundleProfile profile = Planted.corpus(name);
        Matcher group = Pattern.compile(
                        "  (\\S+)\n.*device=(\\d+) .* valid=([1-9]\\d*).*\n(?:.*ticks:.*\n)?.*time_ns: .* total=(\\d+)")
                .matcher(recorded(name, "dispatch.txt"));
        int groups = 0;
        for (; group.find(); groups++) {
            Distribution time = profile.devices().get(Integer.parseInt(group.group(2))).functions().stream()
                    .filter(function -> function.name().equals(group.group(1)))
                    .findFirst()
                    .orElseThrow()
                    .time();
            assertThat(time.count()).isEqualTo(Long.parseLong(group.group(3)));
            assertThat(time.sum()).isCloseTo(Long.parseLong(group.group(4)), withinPercentage(0.01));
        }
        assertThat(groups)
                .isPositive()
                .isEqualTo(profile.devices().stream()
                        .mapToInt(device -> device.functions().size())
                        .sum());
        for (DeviceProfile device : profile.devices()) {
            assertThat(Stream.of(Activity.values()).mapToLong(device::time).sum())
                    .isEqualTo(device.length());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"real-alloc-churn", "real-decode-after", "real-transfers-task", "gpu-basic"})
    void whatWasLiveAddsUpToThePeakThatIreeProfileGives(String name) {
        List<MemoryUse> uses = Planted.corpus(name).memory();
        assertThat(uses).isNotEmpty();
        for (MemoryUse use : uses) {
            assertThat(use.liveAtPeak().stream().mapToLong(Block::bytes).sum()).isEqualTo(use.peak());
            assertThat(recorded(name, "memory.txt"))
                    .contains("current_bytes=" + use.bytesAtEnd() + " high_water_bytes=" + use.peak() + " ");
        }
    }

    @Test
    void thePeakHoldsWhatWasLiveThenAndNothingElse() {
        BundleProfile profile = new Planted()
                .memory(QUEUE_DEALLOCA, 9, 500, 5)
                .memory(QUEUE_ALLOCA, 1, 100, 10)
                .memory(QUEUE_ALLOCA, 2, 50, 20)
                .memory(QUEUE_DEALLOCA, 1, 100, 30)
                .memory(QUEUE_ALLOCA, 3, 200, 40)
                .memory(QUEUE_DEALLOCA, 3, 200, 50)
                .memory(QUEUE_ALLOCA, 4, 10, 60)
                .profile();
        MemoryUse use = profile.memory().getFirst();
        assertThat(List.of(use.peak(), use.peakTime())).containsExactly(250L, 40L);
        assertThat(use.liveAtPeak()).extracting(Block::id).containsExactly(3L, 2L);
        assertThat(profile.findings())
                .extracting(Finding::title)
                .containsExactly("60 B of device 0's queue allocations were not freed");
    }

    @Test
    void aDriverThatRecordsNoFreesIsNotAccusedOfLeaks() {
        BundleProfile profile = Planted.corpus("real-convnet-sync");
        assertThat(profile.findings()).noneMatch(finding -> finding.unit() == Unit.BYTES);
        assertThat(profile.warnings()).singleElement().asString().contains("upper bounds");
    }

    @Test
    void oneSlowDispatchIsNotTakenForASlowKernel() {
        List<Finding> findings = new Planted()
                .repeat("hiccup", 20, 100)
                .repeat("hiccup", 1, 9000)
                .repeat("steady", 20, 300)
                .profile()
                .findings();
        assertThat(findings)
                .extracting(Finding::title)
                .containsExactly(
                        "hiccup is sometimes far slower than usual", "steady takes 35.3% of the dispatch time");
        assertThat(findings).extracting(Finding::bound).containsExactly(8900L, 6000L);
    }

    @Test
    void theTaskDriversLoneDispatchesCountOnce() {
        assertThat(recorded("real-transfers-task", "dispatch.txt")).containsPattern("elementwise_mul\n.* count=18 ");
        assertThat(Planted.corpus("real-transfers-task").devices().getFirst().functions())
                .filteredOn(function -> function.name().equals("elementwise_mul"))
                .extracting(function -> function.time().count())
                .containsExactly(9L);
    }

    @Test
    void ticksAreNeverPassedOffAsNanoseconds() {
        BundleProfile profile = Planted.corpus("gpu-unaligned-clock");
        assertThat(profile.devices().getLast().axis().unit()).isEqualTo(Unit.TICKS);
        assertThat(profile.devices().getLast().time(Activity.NOT_SUBMITTED)).isZero();
        assertThat(profile.warnings()).anyMatch(warning -> warning.contains("in ticks"));
    }

    private static String recorded(String name, String file) {
        return Texts.read(Corpus.path("ireeprof/" + name + "/expected/" + file));
    }
}
