package dev.wavesmith.export.perfetto;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.analysis.regions.Regions;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.capture.source.CounterNames;
import dev.wavesmith.export.NamedCapture;
import dev.wavesmith.export.Warnings;
import dev.wavesmith.iree.render.Renderer;
import dev.wavesmith.ireeprof.Bundle;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Writes captures as one Perfetto trace: a bundle's own timeline, then a group of tracks for each traced dispatch. */
public final class PerfettoExport {
    /** This many make about 250 MB, and Perfetto's page must hold all of it in a browser's tab. */
    private static final long MOST_INSTRUCTIONS = 1_000_000;

    private record Part(Capture capture, String title, List<String> counterNames) {}

    private final List<Bundle> bundles;
    private final List<Part> parts = new ArrayList<>();
    private final boolean showsInstructions;
    private final int threads;
    private final Diagnostics diagnostics;

    /** @param forcesInstructions whether to write instructions and wave states even if they are too many to open */
    public PerfettoExport(
            List<NamedCapture> captures, boolean forcesInstructions, int threads, Diagnostics diagnostics) {
        this.threads = threads;
        this.diagnostics = diagnostics;
        this.bundles = captures.stream()
                .map(NamedCapture::bundle)
                .filter(Objects::nonNull)
                .toList();
        if (bundles.size() > 1) throw new InputException("a Perfetto trace holds one bundle; export each by itself");
        Warnings warnings = new Warnings();
        long records = 0;
        for (NamedCapture named : captures) {
            List<String> counterNames = CounterNames.find(named.traces().files(), diagnostics);
            for (Dispatch dispatch : named.traces().dispatches()) {
                Capture capture = named.traces().only(dispatch);
                Hotspots hotspots = Hotspots.of(capture, new KernelFilter(Glob.ALL), threads);
                warnings.add(hotspots.health());
                for (KernelProfile kernel : hotspots.kernels())
                    records += kernel.total().hits();
                parts.add(new Part(capture, title(named, dispatch, hotspots), counterNames));
            }
        }
        warnings.report(diagnostics);
        showsInstructions = forcesInstructions || records <= MOST_INSTRUCTIONS;
        if (!showsInstructions) {
            diagnostics.warn(Texts.count(records, "instruction") + " are too many for Perfetto, so they and the wave"
                    + " states are left out; choose fewer with --dispatch, or insist with --instructions");
        }
    }

    private static String title(NamedCapture capture, Dispatch dispatch, Hotspots hotspots) {
        Health health = hotspots.health();
        String kernel = hotspots.kernels().isEmpty()
                ? ""
                : ": " + KernelFilter.shortName(hotspots.kernels().getFirst().name());
        return capture.name() + ", dispatch " + dispatch.number() + kernel + " (1 ns = 1 cycle)"
                + (health.verdict().equals("good") ? "" : " [" + health.verdict() + "]");
    }

    public void writeTo(OutputStream out) {
        for (Bundle bundle : bundles) Renderer.of(bundle, diagnostics).writeTo(out);
        Tracks tracks = new Tracks(out);
        for (Part part : parts) {
            Tracks.Node root = tracks.root(part.title);
            IdentityHashMap<Trace, EngineTracks> engines = new IdentityHashMap<>();
            for (Trace trace : part.capture.traces()) {
                Tracks.Node node = root.group("SE " + trace.engine(), trace.engine());
                engines.put(trace, new EngineTracks(tracks, node, part.counterNames, showsInstructions));
            }
            part.capture.decodeInOrder(threads, trace -> Objects.requireNonNull(engines.get(trace)));
            if (engines.values().stream().anyMatch(EngineTracks::hasShaderData)) {
                // One thread, since the packets must come in one order.
                Regions.of(
                        part.capture,
                        new KernelFilter(Glob.ALL),
                        1,
                        trace -> Objects.requireNonNull(engines.get(trace)));
            }
        }
        tracks.drain();
    }
}
