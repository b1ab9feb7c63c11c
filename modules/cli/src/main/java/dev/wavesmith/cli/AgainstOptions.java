package dev.wavesmith.cli;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.asm.lift.RawWords;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.check.equivalence.Lanes;
import dev.wavesmith.check.equivalence.RewriteReport;
import dev.wavesmith.isa.program.Kernel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The original that {@code check} compares a rewrite with. */
final class AgainstOptions {
    final Argument<Path> original;
    private final Argument<?> independentLanes;

    AgainstOptions(Arguments arguments) {
        original = arguments.option(
                "--against",
                Value.path("OLD"),
                "Instead, show that FILE computes what OLD does: same (0), differs (1) or unknown (3).");
        independentLanes = arguments.flag(
                "--independent-lanes", "With --against: lanes pass data through LDS only across barriers.");
    }

    RewriteReport compare(Path old, List<Path> rewrites, ReadOptions reading, Glob names, int threads) {
        Path rewrite = rewrites.getFirst();
        if (rewrites.size() > 1 || Files.isDirectory(rewrite) || Files.isDirectory(old)) {
            throw new InputException("--against compares one file with one file");
        }
        List<List<Kernel>> both = Parallel.map(
                List.of(old, rewrite),
                threads,
                file -> KernelFiles.kernels(file, reading, names).stream()
                        .map(RawWords::decode)
                        .toList());
        Lanes lanes = independentLanes.isGiven() ? Lanes.INDEPENDENT : Lanes.MAY_SHARE;
        return new RewriteReport(rewrite.toString(), both.getFirst(), both.getLast(), lanes, threads);
    }
}
