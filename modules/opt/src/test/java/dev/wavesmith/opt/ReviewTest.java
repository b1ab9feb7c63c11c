package dev.wavesmith.opt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Pass;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pipeline.NamedPass;
import dev.wavesmith.opt.pipeline.NamedPasses;
import dev.wavesmith.opt.pipeline.Optimized;
import dev.wavesmith.opt.pipeline.Pipeline;
import dev.wavesmith.opt.pipeline.Rejection;
import dev.wavesmith.opt.pipeline.Step;
import dev.wavesmith.opt.pipeline.Watch;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Passes that are wrong on purpose do not get past the check. */
final class ReviewTest {
    private final Assembly file = Runs.parse("""
            ds_write_b32 v0, v2
            ds_read_b32 v1, v0 offset:4
            s_waitcnt lgkmcnt(0)
            s_cbranch_scc0 on
            on:
            s_nop 5
            v_not_b32 v1, v1
            """, Target.GFX942);
    private final Kernel kernel = file.kernels().getFirst();
    private final Context context = Context.of(file);

    private static Pass dropping(String mnemonic) {
        return (kernel, context) -> Rewrite.removeIf(kernel, context.scope(), each -> each.is(mnemonic));
    }

    /** Right only if no lane reads what its neighbour wrote. */
    private static Kernel swapFirstTwo(Kernel kernel, Context context) {
        if (!context.scope().holdsEntry(kernel)) return kernel;
        Rewrite rewrite = new Rewrite(kernel);
        rewrite.replace(0, kernel.flow().code()[1]);
        rewrite.replace(1, kernel.flow().code()[0]);
        return rewrite.apply();
    }

    private Kernel runNamed(Pass pass) {
        List<NamedPass> passes = List.of(
                new NamedPass(new Step("Wrong", pass), NamedPass.Effect.KEEPS, ""),
                new NamedPass(new Step("Innocent", dropping("s_nop")), NamedPass.Effect.KEEPS, ""));
        return NamedPasses.run(passes, kernel, context, Watch.NONE);
    }

    @Test
    void aChangedResultNamesThePass() {
        assertThatThrownBy(() -> runNamed(dropping("v_not_b32")))
                .isInstanceOf(Rejection.class)
                .hasMessageStartingWith("Wrong changed a result");
        assertThatThrownBy(() -> new Pipeline(dropping("v_not_b32")).optimize(kernel, context))
                .hasMessageStartingWith("StinkyDAGSchedulerPass changed a result");
    }

    @Test
    void aModeThatOutlastsItsBlockKeepsTheWholeKernel() {
        String rest = "s_cbranch_scc0 a\na:\n" + "s_nop 0\n".repeat(30) + "s_cbranch_scc0 b\nb:\ns_nop 0\ns_endpgm\n";
        String on = "s_set_gpr_idx_on s0, gpr_idx(DST)\n";
        assertThat(Runs.run("-O2", Runs.parse(on + rest, Target.GFX942)).text()).isEqualTo(on + rest);
        assertThat(Runs.run("-O2", Runs.parse(on + "s_set_gpr_idx_off\n" + rest, Target.GFX942))
                        .text())
                .endsWith("b:\ns_endpgm\n");
    }

    @Test
    void aNewFaultNamesThePass() {
        assertThatThrownBy(() -> runNamed(dropping("s_waitcnt"))).hasMessageStartingWith("Wrong left a fault");
    }

    @Test
    void whatIsUndecidedGetsAWarningFromANamedPass() {
        assertThat(runNamed(ReviewTest::swapFirstTwo).flow().code()[0].is("ds_read_b32"))
                .isTrue();
        assertThat(context.journal().takeLines()).singleElement().asString().contains("Wrong: cannot tell");
    }

    @Test
    void aPipelineKeepsOnlyTheUndecidedBlockAsItWas() {
        Optimized result = new Pipeline(ReviewTest::swapFirstTwo).optimize(kernel, context);
        assertThat(result.skipped()).containsOnlyKeys(0);
        assertThat(result.kernel().flow().code())
                .extracting(each -> each.mnemonic())
                .containsExactly("ds_write_b32", "ds_read_b32", "s_waitcnt", "s_cbranch_scc0", "v_not_b32");
    }
}
