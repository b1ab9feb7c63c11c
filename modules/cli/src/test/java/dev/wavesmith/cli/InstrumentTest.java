package dev.wavesmith.cli;

import static dev.wavesmith.cli.DeviceCode.disassembly;
import static dev.wavesmith.cli.DeviceCode.funcmap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.Texts;
import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The command, and the machine code that LLVM makes of its output. */
class InstrumentTest {
    private static final Path MODULE = DeviceCode.source("everything.ll");
    private static final Path PLAIN = DeviceCode.source("no-payload.ll");

    @TempDir
    Path folder;

    /** The back end runs LLVM's verifier first, and its own on the machine code. */
    private Path compile(Path module, String target, String options) {
        Path marked = folder.resolve("marked.ll");
        Path object = folder.resolve("marked.o");
        Wavesmith.run("instrument", module, "--target", target, List.of(options.split(" ", -1)), "-o", marked)
                .ok();
        Tools.run("llc-22", "-verify-machineinstrs", "-mcpu=" + target, "-filetype=obj", marked, "-o", object)
                .ok();
        return object;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx90a  | HW_REG_HW_ID  | 0, 4 | 4, 2 | 8, 4  | HW_REG_HW_ID, 16, 4  | 0 | 64
            gfx950  | HW_REG_HW_ID  | 0, 4 | 4, 2 | 8, 4  | HW_REG_HW_ID, 16, 4  | 0 | 64
            gfx1030 | HW_REG_HW_ID1 | 0, 5 | 8, 2 | 10, 4 | HW_REG_HW_ID2, 16, 5 | 3 | 32
            gfx1100 | HW_REG_HW_ID1 | 0, 5 | 8, 2 | 10, 4 | HW_REG_HW_ID2, 16, 5 | 3 | 32
            gfx1201 | HW_REG_HW_ID1 | 0, 5 | 8, 2 | 10, 4 | HW_REG_HW_ID2, 16, 5 | 3 | 32
            gfx1250 | HW_REG_HW_ID1 | 0, 5 | 8, 2 | 10, 4 | HW_REG_HW_ID2, 16, 5 | 3 | 32
            """)
    void eachFamilyGetsItsOwnInstructions(
            String target, String register, String wave, String simd, String cu, String workgroup, int nop, int lanes) {
        Path object = compile(
                MODULE, target, "--scope-wave 1 --scope-simd 2 --scope-wg 017 --barriers --addresses memory,lds");
        String code = disassembly(object).replace("HW_REG_WAVE_", "HW_REG_");

        assertThat(code).contains(register + ", " + wave, register + ", " + simd, register + ", " + cu, workgroup);
        assertThat(code).contains("s_mov_b32 m0, exec_hi\ns_nop " + nop + "\ns_ttracedata\n", "v_readfirstlane_b32");
        assertThat(code).contains(nop == 0 ? "s_mov_b32 m0, 6\ns_nop 0\ns_ttracedata\n" : "s_ttracedata_imm 0x6\n");
        assertThat(code).containsPattern("s_cmp_(eq|lg)_u32 s\\d+, " + lanes).doesNotContainPattern("_(wb|inv)");
        assertThat(funcmap(object))
                .isEqualTo("""
                K:everything
                U:1:outer
                U:2:inner
                P:3:point
                P:4:lane
                R:4:extra_payload_count=1
                P:5:barrier_signal
                P:6:barrier_wait
                P:7:barrier
                W:%d
                """.formatted(lanes)
                        + addressRows(8, "load", 2 + 2 * lanes)
                        + addressRows(9, "lds_store", 2 + lanes)
                        + addressRows(10, "lds_atomic", 2 + lanes)
                        + addressRows(11, "buffer_load", 5 + lanes)
                        + addressRows(12, "buffer_atomic", 5 + lanes)
                        + addressRows(13, "ds_bpermute", 2 + lanes)
                        + addressRows(14, "struct_buffer_store", 5 + 2 * lanes)
                        + "\0");
    }

    private static String addressRows(int id, String access, int words) {
        return "P:%d:addr_trace_%s\nR:%d:extra_payload_count=%d\n".formatted(id, access, id, words);
    }

    static List<String> targets() {
        return DeviceCode.SWEEP ? DeviceCode.TARGETS : List.of("gfx942", "gfx1010", "gfx1151", "gfx1200", "gfx1250");
    }

    @ParameterizedTest
    @MethodSource("targets")
    void everyOptionCompiles(String target) {
        for (String options : List.of(
                "--functions 3 --barriers --memory 2:4 --scope-wave 5 --scope-simd 3 --scope-wg 1",
                "--functions 3 --barriers --memory 1:0 --scope-cu -1 --mem-barrier none",
                "--functions cost:20 --barriers --memory 1:0 --scope-guard inline --mem-barrier asm")) {
            assertThat(funcmap(compile(PLAIN, target, options)))
                    .startsWith("F:1:update\nK:launch\n")
                    .endsWith("""
                    P:2:barrier_signal
                    P:3:barrier_wait
                    P:4:barrier
                    P:5:vmem_load
                    P:6:vmem_store
                    \0""");
        }
    }

    @Test
    void wave64OnRdnaTracesAllItsLanes() throws IOException {
        String text = Texts.read(MODULE).replace("{ nounwind }", "{ \"target-features\"=\"+wavefrontsize64\" }");
        Path object = compile(Files.writeString(folder.resolve("wave64.ll"), text), "gfx1100", "--addresses memory");
        assertThat(funcmap(object)).contains("W:64\nP:5:addr_trace_load\nR:5:extra_payload_count=130\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx1200 | hwreg(HW_REG_SHADER_CYCLES_LO, 5, 12)
            gfx1250 | s_get_shader_cycles_u64
            """)
    void gfx12PacksTheClock(String target, String read) {
        Path object = compile(PLAIN, target, "--functions 3 --clock-bits 12 --clock-shift 5");
        assertThat(funcmap(object)).startsWith("M:shader_clock_bits=12;shader_clock_shift=5\n");
        assertThat(disassembly(object))
                .contains(read, "s_nop 3\ns_ttracedata\n")
                .doesNotContain("s_ttracedata_imm");
    }

    @Test
    void aGuardInsideAssemblyDeclaresThatItClobbersScc() {
        assertThat(disassembly(compile(MODULE, "gfx1200", "--scope-guard inline")))
                .containsPattern("s_cmp_lg_u32 s\\d+, 0\ns_cbranch_scc0 \\d+\ns_ttracedata_imm 0x6\n");
        assertThat(Texts.read(folder.resolve("marked.ll")).lines().filter(line -> line.contains("s_cmp")))
                .hasSize(6)
                .allMatch(line -> line.contains("~{scc}"));
    }

    @Test
    void aFlagWinsOverItsVariable() {
        Map<String, String> variables =
                Map.of("SQTT_INSTRUMENT_BARRIERS", "YES", "SQTT_MEM_BARRIER", "clobber", "SQTT_SCOPE_CU", "-1");
        assertThat(Wavesmith.runWith(new byte[0], variables, "instrument", PLAIN, "--target", "gfx942")
                        .ok())
                .contains("barrier_wait", "~{memory}")
                .doesNotContain("getreg", "fence");
        assertThat(Wavesmith.runWith(new byte[0], variables, "instrument", PLAIN, "--target", "gfx942", "--no-barriers")
                        .ok())
                .isEqualTo(Texts.read(PLAIN));
        assertThat(Wavesmith.runWith(new byte[0], Map.of("SQTT_INSTRUMENT_BARRIERS", "maybe"), "instrument", PLAIN)
                        .err())
                .contains("SQTT_INSTRUMENT_BARRIERS takes", "'maybe'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --functions cost:x                        | --instrument-functions takes N or cost:N
            --memory 4                                | --instrument-memory takes N:M
            --memory 0:1                              | --instrument-memory takes N:M
            --addresses memory,bogus                  | --trace-addresses takes
            --addresses lds --memory 1:1              | exclude each other
            --scope-wave 0x100000000                  | --scope-wave takes a 32-bit mask
            --mem-barrier strong                      | none, asm or fence
            --clock-bits 30                           | 0 to 29
            --clock-bits 12 --clock-shift 21          | must fit in 32 bits
            --clock-bits 29 --clock-shift 0           | marker id 2 does not fit
            --clock-bits 12                           | 'lane' has a payload
            """)
    void aBadOptionIsAnErrorAndLeavesNoFile(String options, String message) {
        Path output = folder.resolve("out.ll");
        Outcome outcome = Wavesmith.run(
                "instrument", MODULE, "--target", "gfx1201", List.of(options.split(" ", -1)), "-o", output);
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"llvm-dis-22, llvm-as-22", "clang-22, clang-22"})
    void bitcodeGoesThroughTheUsersTools(String reader, String writer) throws IOException {
        Path tools = Files.createDirectory(folder.resolve("bin"));
        for (String name : List.of(reader, writer)) {
            Path script = Files.writeString(tools.resolve(name), "#!/bin/sh\nexec '" + Tools.find(name) + "' \"$@\"\n");
            assertThat(script.toFile().setExecutable(true)).isTrue();
        }
        Path input = folder.resolve("in.bc");
        Path output = folder.resolve("out.bc");
        Tools.run("llvm-as-22", MODULE, "-o", input).ok();

        Wavesmith.run("instrument", input, "--target", "gfx942", "--llvm", tools, "-o", output)
                .ok();
        assertThat(Tools.run("llvm-dis-22", output, "-o", "-").ok()).contains("U:1:outer");
        assertThat(Wavesmith.run("instrument", output, "--llvm", tools).err()).contains("already has markers");
        assertThat(Wavesmith.run("instrument", input, "--llvm", folder).err())
                .contains("there is no llvm-dis or clang");
    }
}
