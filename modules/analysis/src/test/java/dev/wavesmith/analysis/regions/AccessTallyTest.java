package dev.wavesmith.analysis.regions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Target;
import dev.wavesmith.markers.AddressTrace;
import dev.wavesmith.markers.AddressTrace.Space;
import dev.wavesmith.markers.Marker;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTallyTest {
    private static AccessTally tally(Target target, AddressTrace trace, int bytes, int[] payload) {
        AccessTally tally = new AccessTally(Marker.address(trace, "", bytes), trace, new MemoryModel(target));
        tally.addRun(payload, new long[Long.SIZE]);
        return tally;
    }

    @ParameterizedTest
    @CsvSource({
        "GFX942,  64, load,    4,   4,  2, 2",
        "GFX942,  64, load,    4, 128, 64, 2",
        "GFX942,  64, load,    4, 132,  2, 2",
        "GFX942,  64, load,    4,   0,  2, 2",
        "GFX942,  64, atomic,  4,   0, 64, 2",
        "GFX942,  64, load,    2,   2,  2, 2",
        "GFX942,  64, load,   16,  16,  8, 8",
        "GFX942,  64, store,  16, 128, 64, 8",
        "GFX950,  64, load,   16,  16,  4, 4",
        "GFX1100, 32, store,   4,   8,  2, 1",
        "GFX1100, 32, load,    8,   8,  2, 2"
    })
    void stridesInLds(Target target, int lanes, String operation, int bytes, int stride, int passes, int ideal) {
        int[] payload = IntStream.concat(
                        IntStream.of(-1, -1), IntStream.range(0, lanes).map(lane -> lane * stride))
                .toArray();
        AccessTally tally = tally(target, new AddressTrace(Space.LDS, operation, lanes), bytes, payload);
        assertThat(new long[] {tally.used(), tally.ideal(), tally.lanes()}).containsExactly(passes, ideal, lanes);
    }

    @Test
    void linesAreThoseThatTheActiveLanesBytesTouch() {
        Random random = new Random(6);
        AddressTrace trace = new AddressTrace(Space.STRUCT_BUFFER, "load", 64);
        for (int run = 0; run < 500; run++) {
            int bytes = 1 << random.nextInt(6);
            int stride = random.nextInt(200);
            long active = random.nextLong();
            int[] payload = random.ints(trace.payloadWords(), 0, 1 << random.nextInt(1, 12))
                    .toArray();
            payload[0] = (int) active;
            payload[1] = (int) (active >>> 32);
            payload[3] = stride << 16 | 1;
            Set<Long> touched = new HashSet<>();
            for (int lane = 0; lane < 64; lane++) {
                long first =
                        (1L << 32) + payload[2] + payload[4] + payload[5 + lane] + (long) stride * payload[69 + lane];
                for (int at = 0; at < bytes && (active >>> lane & 1) != 0; at++) touched.add(first + at);
            }

            AccessTally tally = tally(Target.GFX942, trace, bytes, payload);
            assertThat(tally.used())
                    .isEqualTo(touched.stream()
                            .map(address -> address / 128)
                            .distinct()
                            .count());
            assertThat(tally.ideal()).isEqualTo(Math.ceilDiv(touched.size(), 128));
        }
    }
}
