package dev.wavesmith.markers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.markers.AddressTrace.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class FuncmapTest {
    @Provide
    Arbitrary<String> awkwardTexts() {
        return Arbitraries.of("@", "\n", "\r", "\0", ":", "%", "%40", "%25", "0A", "é", " ", "addr_trace_load", "R:1:")
                .list()
                .ofMaxSize(5)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 500)
    void anyNameComesBack(@ForAll("awkwardTexts") String name, @ForAll("awkwardTexts") String location) {
        Map<Integer, Marker> markers = Map.of(
                1, Marker.function(name, location),
                2, Marker.scope(name),
                3, Marker.point(name, 1),
                4, Marker.address(new AddressTrace(Space.LDS, "load", 64), location, 8));
        Funcmap written = new Funcmap(
                new ClockLayout(12, 4), List.of(new Funcmap.Kernel(name, location)), new TreeMap<>(markers));
        List<String> warnings = new ArrayList<>();

        assertThat(Funcmap.parse(written.rows() + "\0" + written.widthRows(), warnings::add))
                .isEqualTo(written);
        assertThat(warnings).isEmpty();
        assertThat(written.rows().lines()).hasSize(9);
        assertThat(written.rows()).doesNotContain("P:3:addr_trace_");
    }

    @Test
    void badRowsAreReportedAndTheRestIsKept() {
        List<String> warnings = new ArrayList<>();
        Funcmap funcmap = Funcmap.parse(
                "U:1:5%faster\r\nX:1\nU:x:y\nM:shader_clock_bits=12\nP:2:first\n\0P:2:second@a.hip:3\n", warnings::add);

        assertThat(funcmap.markers().values()).extracting(Marker::name).containsExactly("5%faster", "second");
        assertThat(funcmap.clock()).isEqualTo(ClockLayout.NONE);
        assertThat(warnings).hasSize(4).last().asString().contains("id 2 names both 'first' and 'second'");
    }

    @Test
    void onlyExitsAndKnownIdsCarryAClock() {
        Funcmap funcmap = Funcmap.parse("M:shader_clock_bits=12;shader_clock_shift=4\nU:1:a\n", _ -> {});

        assertThat(funcmap.carriesClock(0xABC00006)).isTrue();
        assertThat(funcmap.carriesClock(0xABC00001)).isTrue();
        assertThat(funcmap.carriesClock(0xABC00008)).isFalse();
        assertThat(funcmap.clock().strip(0xABC00006)).isEqualTo(6);
        assertThat(funcmap.clock().sampledCycles(0xABC00006)).isEqualTo(0xABC0);
        assertThat(funcmap.clock().wrap(0xFFFE)).isEqualTo(-2);
    }

    @Test
    void aStructuredBufferAddsItsStride() {
        AddressTrace trace = new AddressTrace(Space.STRUCT_BUFFER, "load", 32);
        int[] payload = new int[trace.payloadWords()];
        payload[0] = 0b100;
        payload[1] = -1;
        payload[2] = 0x8000_0000;
        payload[3] = 48 << 16 | 0x7F;
        payload[4] = 0x100;
        payload[5 + 2] = 4;
        payload[5 + 32 + 2] = 10;

        assertThat(trace.activeLanes(payload)).isEqualTo(0b100);
        assertThat(trace.address(payload, 2)).isEqualTo(0x7F_8000_0000L + 0x100 + 4 + 480);
    }
}
