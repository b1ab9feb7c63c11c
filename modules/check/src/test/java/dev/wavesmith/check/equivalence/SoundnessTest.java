package dev.wavesmith.check.equivalence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Changes random programs at random. Whatever is called the same must give the same results when it is run. */
class SoundnessTest {
    private static final int ROUNDS = Integer.getInteger("wavesmith.rounds", 12_000);
    private static final int INPUTS = 4;
    private static final Pattern BLANK = Pattern.compile("[VSN]");
    private static final List<String> TEMPLATES = List.of(
            "v_mov_b32 V, V",
            "v_mov_b32 V, V",
            "v_mov_b32 V, N",
            "v_mov_b32 V, S",
            "v_sub_nc_u32 V, V, V",
            "v_cndmask_b32 V, V, V, vcc_lo",
            "v_cmp_lt_i32 vcc_lo, V, V",
            "v_readlane_b32 S, V, N",
            "v_writelane_b32 V, S, N",
            "s_mov_b32 S, S",
            "s_mov_b32 S, exec_lo",
            "s_mov_b32 exec_lo, S",
            "s_xor_b32 S, S, S",
            "s_cmp_lt_i32 S, S",
            "s_and_saveexec_b32 S, vcc_lo",
            "ds_load_b32 V, V",
            "ds_store_b32 V, V",
            "global_load_b32 V, V, s[8:9]",
            "global_store_b32 V, V, s[8:9]",
            "s_barrier");

    private final Random random = new Random(7);

    @Test
    void sameMeansSameResults() {
        int accepted = 0;
        int refusedRightly = 0;
        for (int round = 0; round < ROUNDS; round++) {
            List<String> original = program();
            List<String> rewrite = new ArrayList<>(original);
            for (int changes = 1 + random.nextInt(2); changes > 0; changes--) change(rewrite);
            if (rewrite.equals(original)) continue;

            Verdict verdict =
                    Equivalence.compare(kernel(original), kernel(rewrite)).verdict();

            boolean sameResults = true;
            for (int input = 0; input < INPUTS; input++) {
                sameResults &= ToyMachine.run(original, round + input).equals(ToyMachine.run(rewrite, round + input));
            }
            if (verdict == Verdict.SAME) {
                assertThat(sameResults).as("%s%n%s", original, rewrite).isTrue();
                accepted++;
            } else if (!sameResults) {
                refusedRightly++;
            }
        }
        assertThat(accepted).isGreaterThan(ROUNDS / 5);
        assertThat(refusedRightly).isGreaterThan(ROUNDS / 10);
    }

    private List<String> program() {
        List<String> code = new ArrayList<>();
        for (int i = 6 + random.nextInt(14); i > 0; i--) code.add(instruction());
        for (int label = random.nextInt(3); label > 0; label--) {
            code.add(random.nextInt(code.size()), "l" + label + ":");
            code.add(
                    random.nextInt(code.size()),
                    (random.nextInt(3) > 0 ? "s_cbranch_scc1 l" : "s_cbranch_execz l") + label);
        }
        code.addAll(List.of("global_store_b32 v0, v1, s[8:9]", "s_endpgm"));
        return code;
    }

    private void change(List<String> code) {
        int at = random.nextInt(code.size() - 2);
        if (code.get(at).startsWith("l") || code.get(at).startsWith("s_cbranch")) return;
        switch (random.nextInt(6)) {
            case 0, 1 -> code.remove(at);
            case 2 -> Collections.swap(code, at, at + 1);
            case 3 -> code.add(Math.min(at + random.nextInt(5), code.size() - 2), code.remove(at));
            case 4 -> code.add(Math.min(at + random.nextInt(5), code.size() - 2), code.get(at));
            default -> code.add(at, instruction());
        }
    }

    private String instruction() {
        return BLANK.matcher(TEMPLATES.get(random.nextInt(TEMPLATES.size())))
                .replaceAll(blank -> switch (blank.group()) {
                    case "V" -> "v" + random.nextInt(3);
                    case "S" -> "s" + random.nextInt(2);
                    default -> "" + random.nextInt(2);
                });
    }

    private static Kernel kernel(List<String> code) {
        return RewritesTest.kernel("random.s", String.join("\n", code), Target.GFX1100);
    }
}
