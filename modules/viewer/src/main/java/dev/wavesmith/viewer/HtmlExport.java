package dev.wavesmith.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.viewer.scene.Scene;
import dev.wavesmith.viewer.timeline.DispatchTracks.WaveId;
import dev.wavesmith.viewer.timeline.Timeline;
import dev.wavesmith.viewer.timeline.Timeline.Tab;
import dev.wavesmith.viewer.timeline.WavePage;
import dev.wavesmith.viewer.timeline.Window;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Writes the page with its documents inside, as one file that needs no server.
 *
 * <p>The file has a budget. The largest scenes come first, each with all of its findings, code and costs. What is left
 * goes to their timelines, from coarse to fine, and to single waves; so a small capture is whole, and a large one has
 * exact totals but zooms less far.
 */
public final class HtmlExport {
    /** How a scene's budget is shared. What one part leaves over goes to the next. */
    private static final double OTHER_TABS_SHARE = 0.3;

    private static final double SINGLE_WAVES_SHARE = 0.4;
    /** A scene needs about this much to be worth having. */
    private static final long LEAST_SCENE_BYTES = 100_000;

    private record Place(int group, Window window) {}

    /** A document as an element of the page. In Base64 no name or source line can end that. */
    private record Packed(String element, boolean exact) {
        static Packed of(String path, Object document, boolean exact) {
            String data = Base64.getEncoder().encodeToString(Json.gzipped(document));
            return new Packed("<script type=\"application/gzip\" id=\"/" + path + "\">" + data + "</script>\n", exact);
        }
    }

    private final Viewer viewer;
    private final int threads;
    private final OutputStream out;
    private long written;
    private boolean cutShort;

    private HtmlExport(Viewer viewer, int threads, OutputStream out) {
        this.viewer = viewer;
        this.threads = threads;
        this.out = out;
    }

    /** The file passes {@code budget} bytes only if the first scene's findings, code and costs alone do. */
    public static void write(Viewer viewer, long budget, int threads, OutputStream out, Diagnostics diagnostics)
            throws IOException {
        new HtmlExport(viewer, threads, out).write(budget, diagnostics);
    }

    private void write(long budget, Diagnostics diagnostics) throws IOException {
        put(Page.html());
        put(pack("index"));
        List<Integer> scenes = viewer.byImportance();
        double weightLeft = scenes.stream().mapToDouble(this::weight).sum();
        int done = 0;
        for (; done < scenes.size(); done++) {
            int number = scenes.get(done);
            long share = Math.max((long) ((budget - written) * weight(number) / weightLeft), LEAST_SCENE_BYTES);
            List<Packed> essentials = essentials(number);
            if (done > 0 && written + size(essentials) > budget) break;
            for (Packed document : essentials) put(document);
            details(number, Math.min(written + share, budget));
            weightLeft -= weight(number);
        }
        String more = "; --megabytes allows more, and --dispatch chooses";
        if (done < scenes.size())
            diagnostics.warn("the page holds the largest " + done + " of " + scenes.size() + " dispatches" + more);
        else if (cutShort) diagnostics.warn("the page has exact totals, but not every wave's instructions" + more);
    }

    private double weight(int scene) {
        return viewer.index().scenes().get(scene).bytes() + 1.0;
    }

    private List<Packed> essentials(int number) {
        Scene scene = viewer.scene(number);
        List<Packed> documents = new ArrayList<>(List.of(pack(number + "/summary")));
        for (String name : scene.documents().keySet()) documents.add(pack(number + "/" + name));
        for (int group = 0; group < scene.timeline().groups().size(); group++)
            documents.add(packTile(number, new Place(group, scene.timeline().top())));
        return documents;
    }

    private void details(int number, long limit) throws IOException {
        descend(number, tab -> tab != Tab.WAVES && tab != Tab.QUEUES, part(limit, OTHER_TABS_SHARE));
        cutShort |= !waves(number, part(limit, SINGLE_WAVES_SHARE));
        cutShort |= !descend(number, tab -> tab == Tab.WAVES || tab == Tab.QUEUES, limit);
    }

    private long part(long limit, double share) {
        return written + (long) ((limit - written) * share);
    }

    /** Writes the tiles of some tabs level by level, and returns whether all fitted. */
    private boolean descend(int number, Predicate<Tab> tabs, long limit) throws IOException {
        Timeline timeline = viewer.scene(number).timeline();
        Deque<Place> open = new ArrayDeque<>();
        for (int group = 0; group < timeline.groups().size(); group++) {
            Tab tab = timeline.groups().get(group).tab();
            if (tabs.test(tab)) open.add(new Place(group, timeline.top()));
        }
        while (!open.isEmpty()) {
            List<Place> batch = Stream.generate(open::poll)
                    .limit(Math.min(open.size(), 8L * threads))
                    .toList();
            List<Packed> tiles = Parallel.map(batch, threads, place -> packTile(number, place));
            for (int i = 0; i < batch.size(); i++) {
                Place place = batch.get(i);
                if (!place.window.equals(timeline.top()) && !putWithin(tiles.get(i), limit)) return false;
                if (!tiles.get(i).exact) open.addAll(finer(timeline, place));
            }
        }
        return true;
    }

    private static List<Place> finer(Timeline timeline, Place place) {
        Window window = place.window;
        boolean overview = timeline.groups().get(place.group).tab() == Tab.OVERVIEW;
        // The overview strip never zooms, and no screen has more than 4,096 columns.
        if (overview && 16 * (window.end() - window.start()) < timeline.end() - timeline.begin()) return List.of();
        return window.halves().stream()
                .filter(half -> half.end() > timeline.begin() && half.start() <= timeline.end())
                .map(half -> new Place(place.group, half))
                .toList();
    }

    /** Writes the waves in order, and returns whether all fitted. */
    private boolean waves(int number, long limit) throws IOException {
        Scene scene = viewer.scene(number);
        List<Long> counts = scene.tracks() == null ? List.of() : scene.tracks().waveCounts();
        for (int trace = 0; trace < counts.size(); trace++) {
            for (long wave = 0; wave < counts.get(trace); wave++) {
                for (int page = 0, pages = 1; page < pages; page++) {
                    WavePage records = scene.wave(new WaveId(trace, wave), page).orElse(null);
                    if (records == null) break;
                    String path = number + "/wave/" + trace + "/" + wave + "/" + page;
                    if (!putWithin(Packed.of(path, records, true), limit)) return false;
                    pages = records.pageStarts().size();
                }
            }
        }
        return true;
    }

    private Packed pack(String path) {
        return Packed.of(path, viewer.get(path).orElseThrow(), true);
    }

    private Packed packTile(int scene, Place place) {
        Timeline.Tile tile = viewer.scene(scene).tile(place.group, place.window).orElseThrow();
        String path = scene + "/tile/" + place.group + "/" + place.window.level() + "/" + place.window.index();
        return Packed.of(path, tile, tile.exact());
    }

    private boolean putWithin(Packed document, long limit) throws IOException {
        if (written + document.element.length() > limit) return false;
        put(document);
        return true;
    }

    private void put(Packed document) throws IOException {
        put(document.element.getBytes(UTF_8));
    }

    private void put(byte[] bytes) throws IOException {
        out.write(bytes);
        written += bytes.length;
    }

    private static long size(List<Packed> documents) {
        return documents.stream()
                .mapToLong(document -> document.element.length())
                .sum();
    }
}
