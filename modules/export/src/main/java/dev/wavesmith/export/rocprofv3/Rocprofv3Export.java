package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.StatsTable;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.OutputFolder;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Fault;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.source.CounterNames;
import dev.wavesmith.capture.source.FileNames;
import dev.wavesmith.capture.source.SourceFiles;
import dev.wavesmith.export.NamedCapture;
import dev.wavesmith.export.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes captures as rocprofv3's decoded folders and stats tables. */
public final class Rocprofv3Export {
    private record Job(Capture capture, Dispatch dispatch, Path folder, SourceFiles sources, List<String> counters) {
        Path stats() {
            return folder.resolveSibling("stats_" + folder.getFileName() + ".csv");
        }
    }

    private final int threads;
    private final Warnings warnings = new Warnings();
    private final WaitRules waitRules = new WaitRules();

    private Rocprofv3Export(int threads) {
        this.threads = threads;
    }

    /**
     * Several captures each get a folder in {@code target}.
     *
     * @param sourceFolders where source files may be copied from, besides the captures' own snapshots
     */
    public static void write(
            List<NamedCapture> captures, List<Path> sourceFolders, Path target, int threads, Diagnostics diagnostics) {
        List<Job> jobs = new ArrayList<>();
        for (NamedCapture capture : captures) {
            Path home =
                    Path.of(captures.size() == 1 ? "" : capture.escapedName().replace("..", "%2E%2E"));
            jobs.addAll(jobs(capture, home, sourceFolders, diagnostics));
        }
        List<Path> entries = new ArrayList<>();
        for (Job job : jobs) entries.addAll(List.of(job.folder, job.stats()));
        Rocprofv3Export export = new Rocprofv3Export(threads);
        OutputFolder.write(target, entries, partial -> {
            for (Job job : jobs) export.write(job, partial);
        });
        export.warnings.report(diagnostics);
    }

    private static List<Job> jobs(NamedCapture named, Path home, List<Path> sourceFolders, Diagnostics diagnostics) {
        Capture capture = named.traces();
        if (capture.traces().isEmpty()) {
            throw new InputException(named.name() + " has no thread trace, and rocprofv3's files hold nothing else");
        }
        SourceFiles sources = SourceFiles.of(capture.files(), sourceFolders, diagnostics);
        List<String> counters = CounterNames.find(capture.files(), diagnostics);
        List<Job> jobs = new ArrayList<>();
        for (Dispatch dispatch : capture.dispatches()) {
            long agent = dispatch.traces().isEmpty()
                    ? 0
                    : FileNames.agent(dispatch.traces().getFirst());
            Path folder = home.resolve("ui_output_agent_" + agent + "_dispatch_" + dispatch.number());
            jobs.add(new Job(capture.only(dispatch), dispatch, folder, sources, counters));
        }
        return jobs;
    }

    private void write(Job job, Path root) throws IOException {
        Hotspots hotspots = Hotspots.of(job.capture, new KernelFilter(Glob.ALL), threads);
        warnings.add(hotspots.health());
        if (job.dispatch.traces().isEmpty()) return;
        Path folder = Files.createDirectories(root.resolve(job.folder));
        TextFile.write(root.resolve(job.stats()), out -> StatsTable.write(hotspots.kernels(), out));
        CodeFile code = new CodeFile(hotspots.kernels());
        TextFile.write(folder.resolve("code.json"), code::write);
        Snapshots.write(code.sourceFiles(), job.sources, folder);
        StateCounts states = new StateCounts();
        List<EngineFiles> engines = job.capture
                .decode(threads, trace -> new EngineFiles(trace, folder, code, waitRules, states))
                .sinks();
        states.write(folder);
        new IndexFiles(job.dispatch, engines)
                .write(folder, job.counters, hotspots.health().has(Fault.SYNTHETIC));
    }
}
