package dev.wavesmith.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.LlvmMc;
import dev.wavesmith.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code predict} and {@code opt -O3}, as a user runs them. */
class PredictTest {
    private static final String FP4 = "sqtt/gfx950_fp4_gemm";
    private static final String FP4_CODE = FP4 + "/62448_gfx950_code_object_id_4.out";

    @TempDir
    Path folder;

    private static double first(Csv table, String column) {
        return Double.parseDouble(table.column(column).getFirst());
    }

    private Path lifted() {
        Path file = folder.resolve("fp4.s");
        Wavesmith.run("lift", Corpus.path(FP4_CODE), "-o", file).ok();
        return file;
    }

    @Test
    void everyKernelOfTheCorpusGetsItsLoopsAndItsTargetsError() {
        for (Path file : Corpus.kernels()) {
            String target = file.getParent().getFileName().toString();
            Csv table = Csv.of("predict", file, "--arch", target);
            assertTrue(table.column("region").size() > 1, file.toString());
            assertEquals("whole wave", table.column("region").getLast());
            assertEquals(
                    target.equals("gfx1250"),
                    table.column("median_error_percent").getFirst().isEmpty());
        }
        assertTrue(Wavesmith.run("predict", Corpus.path("asm/gfx1250/triton_attention.s"))
                .ok()
                .contains("unvalidated"));
    }

    @Test
    void aLoopsInstructionsAddUpToIt() {
        Path file = Corpus.path("asm/gfx950/triton_bf16_gemm.s");
        Csv loops = Csv.of("predict", file, "--waves", 1);
        double sum = Csv.of("predict", file, "--waves", 1, "--by", "instruction").select("region", "cycles").stream()
                .filter(row -> row.getFirst().equals(loops.column("region").getFirst()))
                .mapToDouble(row -> Double.parseDouble(row.getLast()))
                .sum();
        assertEquals(first(loops, "simd_cycles"), sum, 0.01 * sum);
    }

    /** The trips and waves are those of the corpus's expected files, and the cycles their median iteration. */
    @ParameterizedTest
    @CsvSource({"gfx950_fp4_gemm, 31, 2, 3080", "gfx1100_gemm, 16, 4, 648", "gfx950_gemm_32se, 16, 1, 1612"})
    void aTraceGivesTripsWavesAndLatencies(String name, double trips, int waves, double cycles) throws IOException {
        Path capture = Corpus.path("sqtt/" + name);
        Path code;
        try (var files = Files.list(capture)) {
            code = files.filter(file -> file.toString().endsWith(".out"))
                    .sorted()
                    .toList()
                    .getLast();
        }
        Outcome outcome = Wavesmith.run("predict", code, "--trace", capture, "--format", "csv");
        Csv table = Csv.parse(outcome.ok());
        assertEquals("", outcome.err());
        assertEquals(trips, first(table, "trips"));
        assertEquals(waves, first(table, "waves"));
        assertEquals(cycles, first(table, "cycles"), 0.1 * cycles);
    }

    @Test
    void anEditedKernelIsPredictedFromTheOldTrace() throws IOException {
        Path file = lifted();
        double before = first(Csv.of("predict", file, "--trace", Corpus.path(FP4)), "cycles");
        String slower = Files.readString(file)
                .replace("_gemm_afp4_wfp4_kernel", "renamed")
                .replace("s_cmpk_lg_i32 s4, 0x200", "s_sleep 16\ns_cmpk_lg_i32 s4, 0x200");
        Csv after = Csv.of("predict", Files.writeString(file, slower), "--trace", Corpus.path(FP4));
        assertEquals(31, first(after, "trips"));
        assertTrue(first(after, "cycles") > before + 500, before + " became " + first(after, "cycles"));
    }

    @Test
    void aLoopWithTwoEntriesIsPointedOut() throws IOException {
        String loop = "a:\nv_nop\nb:\nv_nop\ns_cbranch_scc1 a\ns_endpgm\n";
        Path one = Files.writeString(folder.resolve("one.s"), loop);
        Path two = Files.writeString(folder.resolve("two.s"), "s_cbranch_scc0 b\n" + loop);
        assertFalse(Wavesmith.run("predict", one, "--arch", "gfx942").ok().contains("several places"));
        assertTrue(Wavesmith.run("predict", two, "--arch", "gfx942").ok().contains("several places"));
    }

    @Test
    void aTraceOfOtherCodeIsRefused() throws IOException {
        Path other = Files.writeString(folder.resolve("other.s"), "v_rcp_f32 v0, v0\ns_endpgm\n");
        assertRefused("is of other code", "predict", other, "--arch", "gfx950", "--trace", Corpus.path(FP4));
        assertRefused("was traced on gfx950", "predict", other, "--arch", "gfx1100", "--trace", Corpus.path(FP4));
        assertRefused("--dispatch", "predict", other, "--arch", "gfx1100", "--trace", Corpus.path("sqtt/gfx1100_gemm"));
        assertRefused(
                "no waves with known code",
                "predict",
                other,
                "--arch",
                "gfx1100",
                "--trace",
                Corpus.path("sqtt/gfx1100_empty_kernel"));
    }

    private static void assertRefused(String message, Object... arguments) {
        Outcome outcome = Wavesmith.run(arguments);
        assertEquals(Exit.BAD_INPUT, outcome.status());
        assertTrue(outcome.err().contains(message), outcome.err());
    }

    @Test
    void whatTheSearchWritesAssemblesComputesTheSameAndIsPredictedFaster() {
        Path original = lifted();
        Path tuned = folder.resolve("tuned.s");
        Outcome outcome = Wavesmith.run("opt", "-O3", original, "--trace", Corpus.path(FP4), "-o", tuned);
        outcome.ok();
        assertTrue(outcome.err().contains("with paths and latencies from the trace"), outcome.err());
        assertTrue(LlvmMc.assemble(tuned, "gfx950").length > 0);
        Wavesmith.run("check", tuned, "--against", original).ok();
        double before = first(Csv.of("predict", original, "--trace", Corpus.path(FP4)), "simd_cycles");
        double after = first(Csv.of("predict", tuned, "--trace", Corpus.path(FP4)), "simd_cycles");
        assertTrue(after < 0.99 * before, before + " became " + after);
    }

    @Test
    void onlyTheSearchTakesATrace() {
        Path result = folder.resolve("out.s");
        Outcome outcome = Wavesmith.run("opt", "-O2", Corpus.path(FP4_CODE), "--waves", 2, "-o", result);
        assertEquals(List.of(1, true), List.of(outcome.status(), outcome.err().contains("only -O3")));
        assertFalse(Files.exists(result));
    }
}
