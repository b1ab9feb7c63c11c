package dev.wavesmith.opt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** -O2 repairs what is planted in real kernels. */
final class PlantsTest {
    private static final Map<Kernel, Kernel> BASELINES = new LinkedHashMap<>();
    private static final Map<Kernel, Assembly> FILES = new HashMap<>();

    @ParameterizedTest
    @EnumSource
    void repairs(Plants.Flaw flaw) {
        if (BASELINES.isEmpty()) Runs.kernels().forEach(PlantsTest::load);
        long planted = 0;
        long repaired = 0;
        for (Map.Entry<Kernel, Kernel> entry : BASELINES.entrySet()) {
            Assembly file = FILES.get(entry.getKey());
            Plants plants = new Plants(file, entry.getKey(), flaw, entry.getValue());
            long count = plants.repairedIn(
                    Pipeline.O2.optimize(plants.spoiled(), Context.of(file)).kernel());
            if (count < plants.planted())
                System.out.println(flaw + " " + entry.getKey().target() + " "
                        + Texts.shorten(entry.getKey().name(), 50) + ": " + count + " of " + plants.planted());
            planted += plants.planted();
            repaired += count;
        }
        System.out.println(flaw + ": " + repaired + " of " + planted + " repaired");
        assertThat(planted).isGreaterThan(50);
        assertThat(repaired).isGreaterThanOrEqualTo((long) Math.ceil(0.95 * planted));
    }

    private static void load(Path path) {
        Assembly file = Runs.open(path);
        for (Kernel kernel : file.kernels()) {
            FILES.put(kernel, file);
            BASELINES.put(kernel, Pipeline.O2.optimize(kernel, Context.of(file)).kernel());
        }
    }
}
