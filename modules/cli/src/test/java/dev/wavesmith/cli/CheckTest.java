package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.LlvmMc;
import dev.wavesmith.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check} from the outside: its words, its formats and its exit status. */
class CheckTest {
    private static final Path SAXPY = Corpus.project().resolve("examples/saxpy/tuned.s");

    @TempDir
    Path folder;

    @Test
    void aSoundKernelPasses() {
        assertThat(Wavesmith.run("check", SAXPY).ok()).endsWith("0 errors, 0 unproven, 0 remarks\n");
    }

    @Test
    void aFaultNamesBothInstructionsAndTheMend() throws IOException {
        Path file = weakened();
        Outcome outcome = Wavesmith.run("check", file);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out().replace(file.toString(), "FILE")).startsWith("""
                FILE:18: error: v_fmac_f32 reads v2 before global_load_dword has written it [missing-wait]
                    v_fmac_f32 v2, s8, v1
                FILE:14: note: the earlier instruction
                    global_load_dword v2, v0, s[6:7]
                  mend: insert `s_waitcnt vmcnt(2)` before line 18
                """);
        assertThat(Wavesmith.run("check", file, "--format", "jsonl", "--no-remarks")
                        .out())
                .hasLineCount(1)
                .contains("\"line\":18", "\"producer_line\":14", "\"mend\":\"s_waitcnt vmcnt(2)\"");
    }

    @Test
    void aFolderMayHoldAssemblyAndCodeObjects() throws IOException {
        Files.write(folder.resolve("weak.co"), LlvmMc.assemble(weakened(), "gfx942"));
        Files.writeString(folder.resolve("notes.txt"), "not a kernel");
        Outcome outcome = Wavesmith.run("check", folder, "--no-remarks");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).contains("weak.co:", "weak.s:", "2 errors");
        assertThat(Wavesmith.run("check", folder, "--no-remarks", "--threads", 1))
                .isEqualTo(outcome);
    }

    @Test
    void whatCannotBeDecidedIsNotAPass() throws IOException {
        assertThat(check("v_unheard_of v0, v1\n").status()).isEqualTo(3);
    }

    @Test
    void rulesCanBeIgnoredByNameOrAsOnlyLlvms() throws IOException {
        String code = "v_cmp_eq_u32 vcc, v0, v1\nv_cndmask_b32 v2, v0, v1, vcc\n";
        assertThat(check(code).status()).isEqualTo(1);
        assertThat(check(code, "--ignore", "llvm-only").status()).isZero();
        assertThat(check(code, "--ignore", "setreg,valu-mask-valu").status()).isZero();
        assertThat(check(code, "--ignore", "mask").err()).contains("no rule is named 'mask'");
    }

    @Test
    void replayRulesHoldUnlessTheTargetRulesXnackOut() throws IOException {
        String code = "s_load_dword s4, s[0:1], 0\ns_load_dwordx2 s[0:1], s[2:3], 0\n";
        assertThat(check(".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\n" + code)
                        .status())
                .isEqualTo(1);
        assertThat(check(".amdgcn_target \"amdgcn-amd-amdhsa--gfx942:xnack-\"\n" + code)
                        .status())
                .isZero();
        assertThat(check(code).status()).isZero();
        assertThat(check(code, "--xnack").status()).isEqualTo(1);
    }

    @Test
    void aRareFindingIsShownAmongManyOfAnotherKind() throws IOException {
        String many = "v_rcp_f32 v0, v1\nv_mov_b32 v2, v0\n".repeat(50);
        assertThat(check(many + "ds_read_b32 v4, v3\nv_mov_b32 v5, v4\n").out()).contains("[missing-wait]", "41 more");
    }

    @Test
    void theLikeliestFaultLeadsAndTheSummarySaysHowManyAreOnlyLlvms() throws IOException {
        String many = "v_cmp_eq_u32 vcc, v0, v1\nv_cndmask_b32 v2, v0, v1, vcc\n".repeat(30)
                + "v_rcp_f32 v6, v1\nv_mov_b32 v7, v6\n".repeat(20);
        String out = check(many + "ds_read_b32 v4, v3\nv_mov_b32 v5, v4\n").out();
        assertThat(out.lines().findFirst().orElseThrow()).endsWith("[missing-wait]");
        assertThat(out)
                .containsOnlyOnce("[valu-mask-valu]")
                .containsSubsequence(
                        "1  error missing-wait", "20  error trans-", "30  error valu-mask-valu (llvm-only)")
                .contains("30 of 51 errors are faults only by rules that LLVM keeps to", "--ignore llvm-only");
    }

    @Test
    void wordsAreCheckedAsTheCodeThatTheyEncode() throws IOException {
        String words = """
                .long 0xdc508000, 0x01000000 ; global_load_dword v1, v0, s[0:1]
                .long 0xbf850001             ; s_cbranch_scc1 over the next word
                %s
                after_the_wait:
                .long 0x7e040301             ; v_mov_b32 v2, v1
                """;
        Outcome skipped = check(words.formatted(".long 0xbf8c0f70 ; s_waitcnt vmcnt(0)"));
        assertThat(skipped.status()).isEqualTo(1);
        assertThat(skipped.out())
                .contains("kernel.s:5: error: v_mov_b32_e32 reads v1", "kernel.s:1: note", "0 unproven");
        assertThat(check(words.formatted(".long 0xbf800000\n.long 0xbf8c0f70"), "--no-remarks")
                        .status())
                .isZero();
        // The size of an instruction in text is not known, so a distance across one leads nowhere.
        assertThat(check(words.formatted("s_waitcnt vmcnt(0)\ns_nop 0").replace("0xbf850001", "0xbf850002"))
                        .out())
                .contains("[unknown-target]");
    }

    @Test
    void wordsThatAreDataOrNoInstructionAreNotTakenForCode() throws IOException {
        assertThat(check("s_endpgm\ntable: .long 0xdc508000, 0x01000000, 0x7e040301\n")
                        .status())
                .isZero();
        assertThat(check(".long 0xffffffff\n").status()).isEqualTo(3);
    }

    private Path weakened() throws IOException {
        return Files.writeString(
                folder.resolve("weak.s"), Files.readString(SAXPY).replace("vmcnt(2)", "vmcnt(3)"));
    }

    private Outcome check(String code, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("kernel.s"), code + "s_endpgm\n");
        return Wavesmith.run("check", file, "--arch", "gfx942", List.of(options));
    }
}
