package dev.wavesmith.bench;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.SourcePrinter;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pipeline.Pipeline;
import dev.wavesmith.opt.pipeline.Watch;
import dev.wavesmith.opt.schedule.Boundary;
import dev.wavesmith.opt.schedule.Dependences;
import dev.wavesmith.opt.schedule.Regions;
import dev.wavesmith.opt.search.Tuner;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.predict.Predictor;
import dev.wavesmith.timing.predict.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A kernel with a loop, as a compiler made it. */
record CompiledKernel(String name, Assembly assembly, Kernel kernel) {
    private static final int SHUFFLES = 4;

    /** Those of the assembly corpus but for TensileLite's, which a generator schedules, and those that traces ran. */
    static List<CompiledKernel> inCorpus(Path corpus) throws IOException {
        List<CompiledKernel> all = new ArrayList<>();
        for (Path file : KernelFiles.inFolders(List.of(corpus.resolve("asm")))) {
            String name = corpus.resolve("asm").relativize(file).toString();
            if (name.contains("tensilelite")) continue;
            Assembly assembly = Assembly.read(file, Target.named(name.substring(0, name.indexOf('/'))));
            all.add(new CompiledKernel(name, assembly, assembly.kernels().getFirst()));
        }
        for (RealKernel real : RealKernel.inCorpus(corpus)) {
            RealKernel.Symbol symbol = real.symbol();
            if (symbol == null) continue;
            Assembly assembly =
                    KernelFiles.read(symbol.object(), new Glob(symbol.kernel().name()));
            Kernel kernel = KernelFiles.matching(
                            assembly, new Glob(symbol.kernel().name()))
                    .getFirst();
            if (real.loop() != null) all.add(new CompiledKernel(real.target() + "/" + real.name(), assembly, kernel));
        }
        return all;
    }

    /** The SIMD's cycles for an iteration of each loop. */
    static double[] loopCycles(Kernel kernel, Profile profile) {
        Predictor predictor = new Predictor(kernel, Timings.of(kernel.target()), profile);
        return kernel.flow().loops().all().stream()
                .mapToDouble(predictor::simdCycles)
                .toArray();
    }

    /** The number of the slowest loop that has no inner one. */
    int hottestLoop(Profile profile) {
        double[] cycles = loopCycles(kernel, profile);
        List<Loop> loops = kernel.flow().loops().all();
        return IntStream.range(0, cycles.length)
                .filter(loop ->
                        loops.stream().noneMatch(inner -> loops.get(loop).equals(inner.parent())))
                .boxed()
                .max(Comparator.comparingDouble(loop -> cycles[loop]))
                .orElseThrow();
    }

    /** The cycles of an iteration in which the loop's busiest unit works. */
    double floor(int loop, Profile profile) {
        return new Predictor(kernel, Timings.of(kernel.target()), profile)
                .floor(kernel.flow().loops().all().get(loop));
    }

    Kernel tuned(Profile profile) {
        return new Tuner(kernel, Context.of(assembly), profile)
                .tune(Watch.NONE)
                .optimized()
                .kernel();
    }

    /** The slowest of some legal random orders of a loop. It is printed and read again, so nothing tells of the old one. */
    CompiledKernel shuffled(int loop, Profile profile) {
        Context context = Context.of(assembly);
        double[] cycles = IntStream.range(0, SHUFFLES)
                .mapToDouble(seed -> loopCycles(shuffler(loop, seed).runUnchecked(kernel, context), profile)[loop])
                .toArray();
        int seed = IntStream.range(0, SHUFFLES)
                .boxed()
                .max(Comparator.comparingDouble(each -> cycles[each]))
                .orElseThrow();
        Kernel worst = shuffler(loop, seed).optimize(kernel, context).kernel();
        List<Kernel> kernels = new ArrayList<>(assembly.kernels());
        int place = kernels.indexOf(kernel);
        kernels.set(place, worst);
        TextBuffer text = new TextBuffer();
        SourcePrinter.print(assembly, assembly.statementsWith(kernels), text);
        Assembly read = Assembly.parse(name, text.toString(), kernel.target());
        return new CompiledKernel(name, read, read.kernels().get(place));
    }

    private static Pipeline shuffler(int loop, int seed) {
        Random random = new Random(seed);
        return new Pipeline((bare, context) -> Regions.reorder(
                bare,
                context,
                Boundary.Rules.PIPELINE,
                graph -> bare.flow()
                                .loops()
                                .all()
                                .get(loop)
                                .contains(graph.region().block())
                        ? randomOrder(graph, random)
                        : graph.sourceOrder()));
    }

    /** Half the time it takes what has just become ready, which puts uses right behind what they wait for. */
    private static int[] randomOrder(Dependences graph, Random random) {
        int[] unplaced = graph.predecessorCounts();
        List<Integer> ready = new ArrayList<>(IntStream.range(0, unplaced.length)
                .filter(node -> unplaced[node] == 0)
                .boxed()
                .toList());
        int[] order = new int[unplaced.length];
        for (int slot = 0; slot < order.length; slot++) {
            int index = random.nextBoolean() ? ready.size() - 1 : random.nextInt(ready.size());
            order[slot] = ready.remove(/* index */ index);
            for (int edge = graph.firstEdge(order[slot]); edge < graph.firstEdge(order[slot] + 1); edge++) {
                if (--unplaced[graph.target(edge)] == 0) ready.add(graph.target(edge));
            }
        }
        return order;
    }
}
