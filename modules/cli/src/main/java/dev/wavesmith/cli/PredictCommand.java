package dev.wavesmith.cli;

import dev.wavesmith.analysis.predict.Forecast;
import dev.wavesmith.analysis.predict.ForecastReport;
import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.predict.Predictor;
import dev.wavesmith.timing.predict.Profile;
import dev.wavesmith.timing.predict.Profiler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

final class PredictCommand extends Subcommand {
    private static final int MOST_ITERATIONS = 1_000_000;

    private final Argument<Path> file = arguments.operand(Value.path("KERNEL"), KernelFileOptions.KERNEL);
    private final ProfileOptions profile = new ProfileOptions(arguments);
    private final Argument<Integer> iterations = arguments.option(
            "--iterations",
            Value.number("N", 1, MOST_ITERATIONS),
            "How often a loop is run where no trace says; " + Predictor.ITERATIONS + " by default.");
    private final Argument<ForecastReport.By> by = arguments.option(
            "--by", Value.choice("ROW", ForecastReport.By.values()), "loop (the default) or instruction.");
    private final KernelFileOptions kernels = new KernelFileOptions(arguments);
    private final TopOption top = new TopOption(arguments);
    private final TableOptions output = new TableOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    PredictCommand() {
        super(
                "predict",
                "Predicts the cycles of each loop and of a whole wave, the use of the matrix pipe, and what limits them.",
                "gemm.s --waves 2",
                "tuned.s --trace capture/ --by instruction --top 10");
    }

    @Override
    int run(Terminal terminal) {
        List<Path> inputs = new ArrayList<>(List.of(KernelFiles.container(file.get())));
        Map<Kernel, Profile> profiles = profiles(profile.profiler(inputs, terminal), terminal);
        List<Forecast> forecasts = Parallel.map(
                List.copyOf(profiles.entrySet()),
                threads.count(),
                each -> Forecast.of(each.getKey(), each.getValue(), iterations.orElse(Predictor.ITERATIONS)));
        ForecastReport report = new ForecastReport(by.orElse(ForecastReport.By.LOOP), top.rows(), output.format());
        output.write(terminal, inputs, out -> report.write(forecasts, out));
        return Exit.OK;
    }

    private Map<Kernel, Profile> profiles(Profiler profiler, Terminal terminal) {
        Map<Kernel, Profile> profiles = new LinkedHashMap<>();
        ReadOptions reading = kernels.reading(terminal);
        List<Assembly> assemblies = profile.isTraced()
                ? List.of(KernelFiles.openOne(file.get(), reading, kernels.names()))
                : KernelFiles.open(file.get(), reading, kernels.names());
        for (Assembly assembly : assemblies) {
            List<Kernel> wanted = new ArrayList<>(KernelFiles.matching(assembly, kernels.names()));
            wanted.removeIf(kernel -> kernel.flow().code().length == 0);
            profiles.putAll(profiler.profiles(assembly, wanted));
        }
        if (profile.isTraced()) profiles.values().removeIf(each -> !each.isTraced());
        if (profiles.isEmpty()) throw new InputException(file.get() + ": no instructions to predict");
        return profiles;
    }
}
