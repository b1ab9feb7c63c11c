package dev.wavesmith.viewer.scene;

import dev.wavesmith.analysis.hotspots.Group;
import dev.wavesmith.analysis.hotspots.Grouping;
import dev.wavesmith.analysis.hotspots.HotspotSums;
import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.analysis.regions.Flame;
import dev.wavesmith.analysis.regions.RegionCosts;
import dev.wavesmith.analysis.regions.Regions;
import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Fault;
import dev.wavesmith.capture.Finding;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.source.SourceFiles;
import dev.wavesmith.sqtt.TeeSink;
import dev.wavesmith.viewer.timeline.DispatchTracks;
import dev.wavesmith.viewer.timeline.SpillFile;
import dev.wavesmith.viewer.timeline.Timeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a dispatch. One pass over its traces feeds the analyses and the timeline; markers take another. */
public final class DispatchScene {
    private static final List<Grouping> BY_SOURCE = List.of(Grouping.LINE, Grouping.FUNCTION);

    private final Capture capture;
    private final SourceFiles sources;
    private final DispatchTracks tracks;
    private final Replay replay;
    private final Hotspots hotspots;
    private final @Nullable Regions regions;
    private final RowIndex index;
    private final SequencedMap<String, Supplier<Object>> documents = new LinkedHashMap<>();

    private DispatchScene(Capture capture, SourceFiles sources, int threads, SpillFile file) {
        this.capture = capture;
        this.sources = sources;
        tracks = new DispatchTracks(file, capture.dispatches().getFirst());
        KernelFilter all = new KernelFilter(Glob.ALL);
        HotspotSums sums = new HotspotSums(all);
        Capture tapped = capture.tapped(trace -> new TeeSink(List.of(sums.sinkFor(trace), tracks.sinkFor(trace))));
        replay = Replay.of(tapped, all, threads);
        hotspots = sums.hotspots(capture.dispatches(), replay.health());
        regions = tracks.hasShaderData() ? Regions.of(capture, all, threads, tracks::listenerFor) : null;
        index = new RowIndex(hotspots.kernels());
    }

    /** {@code capture} holds one dispatch. */
    public static Scene read(Capture capture, SourceFiles sources, List<String> counterNames, int threads) {
        return Scene.read(file -> new DispatchScene(capture, sources, threads, file).finish(counterNames, file));
    }

    private Scene finish(List<String> counterNames, SpillFile file) {
        Timeline timeline = tracks.finish(index::of, counterNames);
        List<RunReport> runs = replay.kernels().stream()
                .map(run -> new RunReport(run, index, capture.dispatches().getFirst()))
                .toList();
        Assembly assembly = Assembly.of(hotspots, runs, index, tracks.firstRuns(), sources);
        documents.put("assembly", () -> assembly);
        addSources(assembly.files());
        if (!hotspots.kernels().isEmpty()) addCosts(!assembly.files().isEmpty());
        if (regions != null && !regions.marked().isEmpty()) addRegions(regions);
        Overview overview = overview(timeline, runs);
        documents.putFirst("overview", () -> overview);
        return new Scene(Summary.of(hotspots), timeline, documents, tracks, file);
    }

    private void addSources(List<Assembly.SourceFile> files) {
        for (int number = 0; number < files.size(); number++) {
            Path path = sources.find(files.get(number).path()).orElse(null);
            if (path != null)
                documents.put("source/" + number, () -> Texts.read(path).lines().toList());
        }
    }

    private void addCosts(boolean hasSource) {
        List<Grouping> groupings = new ArrayList<>(List.of(Grouping.INSTRUCTION, Grouping.CLASS));
        if (hasSource) groupings.addAll(1, BY_SOURCE);
        for (Grouping by : groupings) {
            addRanking(
                    by.name().toLowerCase(Locale.ROOT),
                    hotspots.kernels(),
                    kernel -> by.groups(kernel, kernel.hotSpots()));
        }
        documents.put("flame/source", () -> FlameFrame.of(Flame.ofSource(hotspots), index));
    }

    private void addRegions(Regions marked) {
        documents.putFirst("flame/instructions", () -> FlameFrame.of(Flame.ofInstructions(marked), index));
        documents.putFirst("flame/time", () -> FlameFrame.of(Flame.ofTime(marked), index));
        addRanking("region", marked.kernels(), kernel -> new RegionCosts(kernel).groups());
    }

    private <K> void addRanking(String name, List<K> kernels, Function<K, List<Group>> groups) {
        documents.put(
                "hotspots/" + name,
                () -> Ranking.of(
                        kernels.stream().map(groups).flatMap(List::stream).toList(), index));
    }

    private Overview overview(Timeline timeline, List<RunReport> runs) {
        List<KernelProfile> kernels = hotspots.kernels();
        long waves = kernels.stream().mapToLong(KernelProfile::waves).sum();
        long instructions =
                kernels.stream().mapToLong(kernel -> kernel.total().hits()).sum();
        String target = kernels.isEmpty()
                ? capture.traces().stream()
                        .map(trace -> trace.family().toString())
                        .findFirst()
                        .orElse("")
                : kernels.getFirst().target();
        return new Overview(
                kernels.isEmpty()
                        ? "No instruction was traced"
                        : kernels.getFirst().name(),
                List.of(target, Texts.count(waves, "traced wave"), Texts.count(instructions, "instruction")),
                hotspots.health().has(Fault.SYNTHETIC),
                warnings(),
                runs.stream().map(RunReport::report).toList(),
                kernels.stream().mapToLong(kernel -> kernel.budget().total()).sum(),
                tracks.waveCounts(),
                List.copyOf(documents.keySet()),
                timeline.outline());
    }

    /** That a capture is synthetic is said elsewhere on the page. */
    static List<String> warnings(Health health) {
        List<Finding> faults = new ArrayList<>(health.findings());
        faults.removeIf(finding -> finding.fault() == Fault.SYNTHETIC);
        return new Health(faults).warnings();
    }

    private List<String> warnings() {
        List<String> warnings = new ArrayList<>(warnings(hotspots.health()));
        if (regions != null) warnings.addAll(regions.warnings());
        if (tracks.restarts() > 0) {
            warnings.add("a trace's clock starts again " + Texts.count(tracks.restarts(), "time")
                    + "; each part is drawn after the one before it");
        }
        return warnings;
    }
}
