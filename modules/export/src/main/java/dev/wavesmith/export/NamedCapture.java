package dev.wavesmith.export;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.MappedFile;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.source.BundleTraces;
import dev.wavesmith.ireeprof.Bundle;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A folder or a bundle that the user named, or the traces that they named in one folder. No two of its dispatches have
 * the same number: where several processes left theirs in one folder, each is a capture of its own.
 *
 * @param traces has no dispatch for a bundle without thread traces
 */
public record NamedCapture(
        String name, Capture traces, @Nullable Bundle bundle) {

    /** Each is named after its folder or file; where two would share that name, after the path as it was given. */
    public static List<NamedCapture> open(List<Path> paths, Selection selection, int threads, Diagnostics diagnostics) {
        Map<Path, List<Path>> groups = new LinkedHashMap<>();
        for (Path path : paths) {
            Path home = Files.isRegularFile(path) && !Bundle.matches(path) ? path.resolveSibling("") : path;
            groups.computeIfAbsent(home.normalize(), _ -> new ArrayList<>()).add(path);
        }
        Map<String, Integer> uses = new HashMap<>();
        for (Path home : groups.keySet()) uses.merge(shortName(home), 1, Integer::sum);
        List<NamedCapture> captures = new ArrayList<>();
        groups.forEach((home, members) -> {
            String name = uses.getOrDefault(shortName(home), 0) == 1 ? shortName(home) : home.toString();
            captures.addAll(open(name, members, selection, threads, diagnostics).byProcess(diagnostics));
        });
        return captures;
    }

    /** The files that they were read from, which no output may replace. */
    public static List<Path> files(List<NamedCapture> captures) {
        return captures.stream()
                .flatMap(capture -> capture.traces.files().stream())
                .toList();
    }

    /** The name as one part of a path, with Hive's escapes, which Spark and DuckDB undo. */
    public String escapedName() {
        return URLEncoder.encode(name, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A");
    }

    /** The same under another name. */
    public NamedCapture named(String other) {
        return new NamedCapture(other, traces, bundle);
    }

    private static NamedCapture open(
            String name, List<Path> paths, Selection selection, int threads, Diagnostics diagnostics) {
        Path first = paths.getFirst();
        Bundle bundle = Bundle.matches(first) ? new Bundle(first.toString(), MappedFile.map(first)) : null;
        if (bundle != null && !BundleTraces.isAnyIn(bundle)) {
            if (!selection.dispatches().isEmpty() || !selection.kernels().equals(Glob.ALL)) {
                throw new InputException(first + " has no thread traces for --dispatch or --kernel to choose from");
            }
            return new NamedCapture(name, new Capture(List.of(), paths, diagnostics), bundle.verify(diagnostics));
        }
        Capture capture =
                Capture.open(paths, selection.codeObjects(), diagnostics).only(selection.dispatches());
        if (selection.kernels().equals(Glob.ALL)) return new NamedCapture(name, capture, bundle);
        Set<Dispatch> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
        for (KernelProfile kernel : Hotspots.of(capture, new KernelFilter(selection.kernels()), threads)
                .kernels()) {
            wanted.addAll(kernel.dispatches());
        }
        List<Dispatch> kept =
                capture.dispatches().stream().filter(wanted::contains).toList();
        return new NamedCapture(name, new Capture(kept, capture.files(), diagnostics), bundle);
    }

    private List<NamedCapture> byProcess(Diagnostics diagnostics) {
        Set<Long> numbers = new HashSet<>();
        if (traces.dispatches().stream().allMatch(dispatch -> numbers.add(dispatch.number()))) return List.of(this);
        // Even one origin may repeat a number, as the sessions of a bundle do.
        Map<String, Integer> repeats = new HashMap<>();
        Map<String, List<Dispatch>> runs = new LinkedHashMap<>();
        for (Dispatch dispatch : traces.dispatches()) {
            int repeat = repeats.merge(dispatch.number() + " " + dispatch.origin(), 1, Integer::sum);
            runs.computeIfAbsent(repeat + " " + dispatch.origin(), _ -> new ArrayList<>())
                    .add(dispatch);
        }
        List<NamedCapture> parts = new ArrayList<>();
        for (List<Dispatch> run : runs.values()) {
            Capture part = new Capture(run, traces.files(), diagnostics);
            parts.add(new NamedCapture(name + "#" + (parts.size() + 1), part, parts.isEmpty() ? bundle : null));
        }
        return parts;
    }

    private static String shortName(Path path) {
        Path whole = path.toAbsolutePath().normalize();
        String name = Objects.requireNonNullElse(whole.getFileName(), whole).toString();
        return name.endsWith(Bundle.SUFFIX) ? name.substring(0, name.length() - Bundle.SUFFIX.length()) : name;
    }
}
