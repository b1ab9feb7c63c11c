package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.cli.Planted.Wave;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.synth.Run;
import dev.wavesmith.synth.Script;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test plants a cause. The first finding must name it, and a run without it must not gain more than the bound. */
class ExplainPlantedTest {
    private static final int TRIPS = 40;
    private static final String LOOP = """
            s_load_b32 s4, s[0:1], 0x0
            s_wait_kmcnt 0
            .Lloop:
            global_load_b32 v2, v[0:1], off offset:64
            s_wait_loadcnt 0
            v_add_f32 v10, v2, v10
            global_load_b32 v3, v[0:1], off offset:128
            ds_load_b32 v4, v0
            s_wait_dscnt 0
            v_sub_f32 v11, v4, v11
            s_wait_loadcnt 0
            v_mul_f32 v12, v3, v12
            v_mul_f32 v12, v12, v12
            v_mul_f32 v12, v12, v12
            v_mul_f32 v12, v12, v12
            v_mul_f32 v12, v12, v12
            ; more
            s_barrier
            s_sub_u32 s4, s4, 1
            s_cbranch_scc0 .Lloop
            s_endpgm
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"gfx942", "gfx1100", "gfx1201"})
    void aSlowLoad(String target) {
        Planted kernel = Planted.assemble(folder, target, LOOP);
        Path slow = kernel.capture(wave -> new Wave(TRIPS, wave, Map.of("offset:128", 600)));

        Csv finding = assertFirst("global_latency", slow, healthy(kernel));

        Csv worst = table("waits", slow);
        assertThat(worst.first("instruction")).endsWith("offset:128");
        assertThat(worst.first("source")).contains(".s:");
        assertThat(finding.first("addresses")).startsWith(worst.first("address"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx942", "gfx1100", "gfx1201"})
    void aLateWave(String target) {
        Planted kernel = Planted.assemble(folder, target, LOOP);
        Path slow = kernel.capture(wave -> new Wave(TRIPS, wave, wave == 2 ? Map.of("offset:64", 500) : Map.of()));

        Csv finding = assertFirst("late_wave", slow, healthy(kernel));

        assertThat(finding.first("wave")).contains(target.equals("gfx942") ? "SIMD 2, slot 0" : "SIMD 0, slot 2");
        assertThat(finding.first("evidence")).contains("40 of its 40 barriers", "global_load");
        assertThat(table("barriers", slow).first("cause")).isEqualTo("global_wait");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx942", "gfx1100", "gfx1201"})
    void aDependencyChain(String target) {
        Planted kernel = Planted.assemble(folder, target, LOOP);
        Path slow = kernel.capture(wave -> new Wave(TRIPS, wave, Map.of("v12, v12, v12", 60)));

        Csv finding = assertFirst("dependencies", slow, healthy(kernel));

        assertThat(finding.first("title")).isEqualTo("Loop 1 is held up by a dependency chain");
        assertThat(finding.first("evidence")).contains("4 of them", "v_mul_f32");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx942", "gfx1100", "gfx1201"})
    void aSpill(String target) {
        String spill = """
                scratch_store_b32 off, v10, s5
                scratch_load_b32 v13, off, s5
                s_wait_loadcnt 0
                v_add_f32 v13, v13, v13
                """;
        Path slow = Planted.assemble(folder, target, LOOP.replace("; more", spill))
                .capture(wave -> new Wave(TRIPS, wave, Map.of("scratch_load", 400)));
        Path mended = healthy(Planted.assemble(folder, target, LOOP.replace("; more", "v_add_f32 v13, v13, v13")));

        assertThat(assertFirst("spills", slow, mended).first("evidence")).contains("2 scratch instructions");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx942", "gfx1100", "gfx1201"})
    void aWaitThatIsTooStrong(String target) {
        String code = """
                .Lloop:
                global_load_b32 v2, v[0:1], off offset:64
                v_mov_b32 v20, 0
                global_load_b32 v3, v[0:1], off offset:128
                s_wait_loadcnt LIMIT
                v_add_f32 v10, v2, v10
                v_mov_b32 v20, 0
                s_wait_loadcnt 0
                v_add_f32 v11, v3, v11
                s_sub_u32 s4, s4, 1
                s_cbranch_scc0 .Lloop
                global_store_b32 v[0:1], v10, off
                s_endpgm
                """;
        Map<String, Integer> times = Map.of("global_load", 200, "v_mov", 240);
        Path slow = Planted.assemble(folder, target, code.replace("LIMIT", "0"))
                .capture(wave -> new Wave(TRIPS, wave, times));
        Path mended = Planted.assemble(folder, target, code.replace("LIMIT", "1"))
                .capture(wave -> new Wave(TRIPS, wave, times));

        Csv priced = table("strong-waits", slow);
        long saved = cycles(slow) - cycles(mended);
        assertThat(priced.first("remark")).matches("(vm|load)cnt\\(0\\) could be (vm|load)cnt\\(1\\)");
        assertThat(priced.sum("likely_gain")).isBetween(saved * 9 / 10, saved * 11 / 10);
        assertThat(table("findings", slow).where("topic", "strong_waits").sum("bound"))
                .isGreaterThanOrEqualTo(saved);
        assertThat(table("strong-waits", mended).rows()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    ds_store_b32 v0, v4                          | Issue the stores earlier
                    ds_load_b32 v4, v0                           | Read the next operands
                    ds_add_rtn_u32 v4, v0, v5                    | Use fewer atomics
                    ds_bpermute_b32 v4, v0, v5                   | These exchanges between lanes
                    global_load_b32 v4, v[0:1], off              | Put independent work
                    global_atomic_add_u32 v4, v[0:1], v5, off glc | Use fewer atomics
                    """)
    void theAdviceFitsWhatIsWaitedFor(String operation, String advice) {
        Path slow = Planted.assemble(folder, "gfx1100", operation + "\ns_waitcnt vmcnt(0) lgkmcnt(0)\ns_endpgm")
                .capture(wave -> new Wave(1, wave, Map.of(operation.split(" ", -1)[0], 2000)));

        assertThat(table("findings", slow).where("topic", ".*_latency").first("next_step"))
                .startsWith(advice);
    }

    @Test
    void aStallTooLongForADependencyIsNotCalledOne() {
        Path slow = Planted.assemble(folder, "gfx942", LOOP)
                .capture(wave -> new Wave(TRIPS, wave, Map.of("v12, v12, v12", 2000)));

        assertThat(table("findings", slow).first("topic")).isEqualTo("gaps");
    }

    @Test
    void aWaveThatOutlivesTheOthers() {
        Planted kernel = Planted.assemble(folder, "gfx942", LOOP.replace("s_barrier", ""));
        Path slow = kernel.capture(List.of(run -> run.workgroup(
                100, 0, 16, wave -> new Wave(TRIPS, wave, wave == 5 ? Map.of("ds_read", 500) : Map.of()))));

        Csv finding = table("findings", slow);

        assertThat(finding.first("topic")).isEqualTo("tail");
        assertThat(finding.first("evidence")).contains("SIMD 1, slot 1", "waiting for LDS");
        assertThat(table("waves", slow).select("why", "simd", "slot")).containsExactly(List.of("outlier", "1", "1"));
    }

    @Test
    void tooManyRegistersForTheWavesInLine() {
        Path slow = Planted.assemble(folder, "gfx942", LOOP, 200).capture(List.of(run -> rounds(run, 2, 2, 500)));

        assertThat(table("findings", slow).select("topic", "next_step").get(1))
                .containsExactly("occupancy", "Get down to 168 VGPRs (now 200) for 3 waves.");
    }

    @Test
    void gfx11CountsStoresApartAndScalarLoadsWithLds() {
        assertThat(links("gfx1100", """
                        global_load_b32 v2, v[0:1], off
                        global_store_b32 v[0:1], v9, off
                        global_atomic_add_u32 v3, v[0:1], v9, off glc
                        global_atomic_and_b32 v[0:1], v9, off
                        s_waitcnt vmcnt(1)
                        s_load_b32 s4, s[0:1], 0x0
                        ds_load_b32 v4, v0
                        ds_load_b64 v[6:7], v0
                        s_waitcnt lgkmcnt(1)
                        s_waitcnt vmcnt(0) lgkmcnt(0)
                        s_waitcnt_vscnt null, 0
                        s_endpgm
                        """))
                .containsExactlyInAnyOrder(
                        "s_waitcnt vmcnt(1) <- global_load_b32",
                        "s_waitcnt lgkmcnt(1) <- ds_load_b32",
                        "s_waitcnt vmcnt(0) lgkmcnt(0) <- global_atomic_add_u32",
                        "s_waitcnt vmcnt(0) lgkmcnt(0) <- s_load_b32",
                        "s_waitcnt vmcnt(0) lgkmcnt(0) <- ds_load_b64",
                        "s_waitcnt_vscnt null, 0x0 <- global_store_b32",
                        "s_waitcnt_vscnt null, 0x0 <- global_atomic_and_b32");
    }

    @Test
    void gfx12HasACounterForEachKind() {
        assertThat(links("gfx1201", """
                        s_load_b32 s4, s[0:1], 0x0
                        global_load_b32 v2, v[0:1], off
                        global_load_b64 v[4:5], v[0:1], off
                        global_store_b32 v[0:1], v9, off
                        ds_load_b32 v6, v0
                        ds_store_b32 v0, v9
                        image_sample v7, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
                        s_wait_loadcnt_dscnt 0x101
                        s_wait_kmcnt 0
                        s_wait_samplecnt 0
                        s_wait_storecnt_dscnt 0
                        s_wait_loadcnt 0
                        s_endpgm
                        """))
                .containsExactlyInAnyOrder(
                        "s_wait_loadcnt_dscnt 0x101 <- global_load_b32",
                        "s_wait_loadcnt_dscnt 0x101 <- ds_load_b32",
                        "s_wait_kmcnt 0x0 <- s_load_b32",
                        "s_wait_samplecnt 0x0 <- image_sample",
                        "s_wait_storecnt_dscnt 0x0 <- global_store_b32",
                        "s_wait_storecnt_dscnt 0x0 <- ds_store_b32",
                        "s_wait_loadcnt 0x0 <- global_load_b64");
    }

    @Test
    void nestedLoopsKeepTheirTripsAcrossCallsAndAHeaderWithoutARecord() {
        Planted kernel = Planted.assemble(folder, "gfx1100", """
                s_mov_b32 s4, 0
                .Louter:
                v_mov_b32 v1, 0
                .Linner:
                s_delay_alu instid0(VALU_DEP_1)
                v_add_f32 v1, v1, v1
                s_call_b64 s[30:31], helper
                s_cbranch_scc0 .Linner
                s_cbranch_scc1 .Louter
                .Lonce:
                v_mov_b32 v2, 0
                s_cbranch_vccz .Lonce
                s_endpgm
                helper:
                v_mov_b32 v3, 0
                .Lspin:
                s_sub_u32 s5, s5, 1
                s_cbranch_execz .Lspin
                s_setpc_b64 s[30:31]
                """);
        Map<String, Integer> trips =
                Map.of("s_cbranch_scc0", 5, "s_cbranch_scc1", 3, "s_cbranch_vccz", 1, "s_cbranch_execz", 2);
        Path capture = kernel.capture(_ -> new Script() {
            @Override
            public boolean taken(CodeLine branch, long visit) {
                return (visit + 1) % trips.getOrDefault(branch.mnemonic(), 1) != 0;
            }
        });

        assertThat(table("regions", capture)
                        .where("role", "loop")
                        .select("region", "entries", "trips_min", "trips_max"))
                .containsExactly(
                        List.of("loop 1", "4", "3", "3"),
                        List.of("loop 1.1", "12", "5", "5"),
                        List.of("loop 2", "60", "2", "2"));
    }

    @Test
    void aWaveThatHardlyIssuesIsStillSeenAtTheBarriers() {
        Planted kernel = Planted.assemble(folder, "gfx942", """
                .Louter:
                s_cbranch_vccz .Lproducer
                .Lconsume:
                v_add_f32 v1, v2, v3
                s_cbranch_scc0 .Lconsume
                .Lproducer:
                s_sleep 1
                s_barrier
                s_cbranch_scc1 .Louter
                s_endpgm
                """);
        Path capture = kernel.capture(wave -> new Script() {
            @Override
            public boolean taken(CodeLine branch, long visit) {
                if (branch.mnemonic().endsWith("vccz")) return wave == 3;
                return (visit + 1) % (branch.mnemonic().endsWith("scc0") ? 500 : 100) != 0;
            }

            @Override
            public long stall(CodeLine line, long visit, long now) {
                return wave == 3 && line.mnemonic().equals("s_sleep") ? 6000 : 0;
            }
        });

        Csv barriers = table("barriers", capture);
        assertThat(barriers.first("cause")).isEqualTo("sleep");
        assertThat(barriers.where("cause", "not_traced").rows()).isEmpty();
    }

    @Test
    void lostPacketsLeaveTheBudgetWhole() {
        Path capture = Planted.assemble(folder, "gfx1201", LOOP).capture(List.of(run -> {
            run.workgroup(100, 0, 4, wave -> new Wave(200, wave, Map.of()));
            run.lose(5000, 7000);
        }));
        Csv waves = Csv.of("dump", "waves", capture);

        assertThat(table("budget", capture).sum("cycles")).isEqualTo(waves.sum("end") - waves.sum("begin"));
        assertThat(Wavesmith.run("explain", capture).ok()).contains("lossy");
    }

    /** Work-groups in so many slots, each followed by others. */
    static void rounds(Run run, int slots, int rounds, int latency) {
        for (int slot = 0; slot < slots; slot++) launch(run, 100, slot, rounds, latency);
    }

    private static void launch(Run run, long time, int slot, int rounds, int latency) {
        if (rounds == 0) return;
        run.workgroup(time, slot, 4, wave -> new Wave(TRIPS, time + 4L * slot + wave, Map.of("offset:128", latency)))
                .then(end -> launch(run, end + 100, slot, rounds - 1, latency));
    }

    private List<String> links(String target, String code) {
        Path capture = Planted.assemble(folder, target, code).capture(_ -> Script.looping(1));
        Csv links = table("waits", capture);
        assertThat(links.column("count")).containsOnly("4");
        return links.select("wait", "instruction").stream()
                .map(link -> link.get(0) + " <- " + link.get(1).replaceFirst(" .*", ""))
                .toList();
    }

    /** The bound must also be of some use: less than twice the gain. */
    private static Csv assertFirst(String topic, Path slow, Path mended) {
        Csv findings = table("findings", slow);
        long saved = cycles(slow) - cycles(mended);
        assertThat(findings.first("topic")).isEqualTo(topic);
        assertThat(Long.parseLong(findings.first("bound"))).isBetween(saved, 2 * saved);
        return findings;
    }

    private static Path healthy(Planted kernel) {
        return kernel.capture(wave -> new Wave(TRIPS, wave, Map.of()));
    }

    private static long cycles(Path capture) {
        return table("kernels", capture).sum("cycles");
    }

    private static Csv table(String name, Path capture) {
        return Csv.of("explain", capture, "--table", name);
    }
}
