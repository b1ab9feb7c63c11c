package dev.wavesmith.viewer.scene;

import static dev.wavesmith.base.Texts.percent;

import dev.wavesmith.base.Texts;
import dev.wavesmith.iree.insight.Activity;
import dev.wavesmith.iree.insight.BundleProfile;
import dev.wavesmith.iree.insight.DeviceProfile;
import dev.wavesmith.iree.insight.Finding;
import dev.wavesmith.iree.insight.FunctionTimes;
import dev.wavesmith.iree.insight.MemoryUse;
import dev.wavesmith.iree.insight.Unit;
import dev.wavesmith.viewer.scene.Overview.Figure;
import dev.wavesmith.viewer.scene.Overview.Section;
import dev.wavesmith.viewer.timeline.SpillFile;
import dev.wavesmith.viewer.timeline.Timeline;
import dev.wavesmith.viewer.timeline.Timeline.Tab;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Reads the queues and the memory of an IREE profile. Its traces, if it has any, are scenes of their own. */
public final class BundleScene {
    private static final int MOST_GAPS = 5;
    private static final int MOST_BLOCKS = 5;

    /**
     * A function's dispatches on one device.
     *
     * @param share of the device's dispatch time
     * @param times in all, their median, their 90th and 99th percentiles, and the slowest
     * @param link to the slowest
     */
    public record FunctionRow(String name, long device, double share, long count, List<String> times, Link link) {}

    private final BundleProfile profile;

    private BundleScene(BundleProfile profile) {
        this.profile = profile;
    }

    public static Scene read(BundleProfile profile) {
        return Scene.read(file -> new BundleScene(profile).read(file));
    }

    private Scene read(SpillFile file) {
        BundleTracks tracks = new BundleTracks(profile, file);
        Timeline timeline = tracks.finish();
        List<FunctionRow> functions = functions();
        SequencedMap<String, Supplier<Object>> documents = new LinkedHashMap<>();
        if (!functions.isEmpty()) documents.put("functions", () -> functions);
        List<String> warnings = new ArrayList<>(profile.warnings());
        if (tracks.isCrowded())
            warnings.add("a queue has more than " + BundleTracks.MOST_LANES
                    + " spans at once; the last lane shows parts of the rest");
        long dispatches = functions.stream().mapToLong(FunctionRow::count).sum();
        Overview overview = new Overview(
                "IREE profile",
                List.of(Texts.count(profile.devices().size(), "device"), Texts.count(dispatches, "dispatch")),
                false,
                warnings,
                List.of(new Overview.Report(
                        "", profile.findings().stream().map(this::finding).toList(), sections())),
                0,
                List.of(),
                List.copyOf(documents.keySet()),
                timeline.outline());
        documents.putFirst("overview", () -> overview);
        return new Scene(Summary.NONE, timeline, documents, null, file);
    }

    private List<FunctionRow> functions() {
        List<FunctionRow> rows = new ArrayList<>();
        for (DeviceProfile device : profile.devices()) {
            long whole = Math.max(device.dispatchTime(), 1);
            for (FunctionTimes function : device.functions()) {
                var time = function.time();
                List<String> times = LongStream.of(
                                time.sum(), time.median(), time.quantile(0.9), time.quantile(0.99), time.max())
                        .mapToObj(device.axis().unit()::format)
                        .toList();
                Link slowest = stretch(Tab.QUEUES, function.slowestStart(), time.max(), profile.origin(device));
                rows.add(new FunctionRow(
                        function.name(), device.device(), (double) time.sum() / whole, time.count(), times, slowest));
            }
        }
        return rows;
    }

    private Overview.Finding finding(Finding finding) {
        boolean ofMemory = finding.unit() == Unit.BYTES;
        long origin = profile.devices().stream()
                .filter(device -> !ofMemory && device.device() == finding.device())
                .map(profile::origin)
                .findFirst()
                .orElseGet(profile::origin);
        return new Overview.Finding(
                finding.title(),
                "at most " + finding.unit().format(finding.bound()) + " to gain",
                finding.evidence() + ".",
                finding.nextStep(),
                stretch(ofMemory ? Tab.MEMORY : Tab.QUEUES, finding.from(), finding.to() - finding.from(), origin));
    }

    private List<Section> sections() {
        List<Section> sections = new ArrayList<>();
        for (DeviceProfile device : profile.devices()) sections.addAll(List.of(budget(device), gaps(device)));
        for (MemoryUse use : profile.memory()) sections.add(memory(use));
        sections.removeIf(section -> section.figures().isEmpty());
        return sections;
    }

    private static Section budget(DeviceProfile device) {
        List<Figure> figures = new ArrayList<>();
        for (Activity activity : Activity.values()) {
            long time = device.time(activity);
            if (time == 0) continue;
            figures.add(new Figure(
                    activity.description(),
                    percent(time, device.length()),
                    (double) time / device.length(),
                    "",
                    Link.NONE));
        }
        return new Section("Device " + device.device(), device.axis().unit().format(device.length()), figures);
    }

    private Section gaps(DeviceProfile device) {
        List<Figure> figures = device.gaps().stream()
                .limit(MOST_GAPS)
                .map(gap -> Figure.plain(
                        "before " + gap.next(),
                        device.axis().unit().format(gap.length()),
                        stretch(Tab.QUEUES, gap.start(), gap.length(), profile.origin(device))))
                .toList();
        return new Section("Longest gaps", "", figures);
    }

    private Section memory(MemoryUse use) {
        List<Figure> figures = new ArrayList<>();
        figures.add(Figure.plain(
                "peak", Unit.BYTES.format(use.peak()), stretch(Tab.MEMORY, use.peakTime(), 0, profile.origin())));
        for (MemoryUse.Block block : use.isRequested() ? use.liveAtPeak() : List.<MemoryUse.Block>of()) {
            if (figures.size() > MOST_BLOCKS) break;
            figures.add(new Figure(
                    "live then: allocation " + Long.toUnsignedString(block.id()),
                    Unit.BYTES.format(block.bytes()),
                    (double) block.bytes() / Math.max(use.peak(), 1),
                    "",
                    stretch(Tab.MEMORY, block.time(), 0, profile.origin())));
        }
        return new Section("Device " + use.device() + ": " + BundleTracks.nameOf(use.layer()), "", figures);
    }

    /** Puts the ruler on a stretch of time, and zooms to it. An instant is shown within the whole. */
    private static Link stretch(Tab tab, long start, long length, long origin) {
        long from = BundleTracks.since(start, origin);
        long to = BundleTracks.since(start + length, origin);
        String view = to > from ? Math.max(from - (to - from), 0) + "-" + (to + to - from) : "";
        return Link.NONE.showing(tab).with("ruler", from + "-" + to).with("view", view);
    }
}
