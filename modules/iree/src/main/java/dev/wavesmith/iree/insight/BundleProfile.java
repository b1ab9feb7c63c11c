package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Glob;
import dev.wavesmith.base.Groups;
import dev.wavesmith.base.Spool;
import dev.wavesmith.base.Texts;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where a bundle's time and memory went. */
public final class BundleProfile {
    private final Bundle bundle;
    private final List<String> warnings = new ArrayList<>();
    private final List<DeviceProfile> devices;
    private final List<MemoryUse> memory;
    private final boolean whole;
    private long placed;

    private BundleProfile(Bundle bundle, Glob functions) {
        this.bundle = bundle.verify(warnings::add);
        Spans spans = new Spans(bundle);
        spans.failures().report(bundle, warnings::add);
        whole = warnings.isEmpty();
        devices = sweep(spans, functions);
        memory = MemoryUse.of(bundle, (_, _, _, _) -> {});
        if (placed < spans.recorded()) {
            warn(Texts.grouped(spans.recorded() - placed) + " of " + Texts.count(spans.recorded(), "span")
                    + " have no usable times, and count as idle");
        }
        for (DeviceProfile device : devices) {
            if (device.axis().unit() != Unit.TICKS) continue;
            warn("device " + device.device() + " has no usable clock samples, so its times are in ticks");
        }
        if (!bundle.has(Content.DISPATCH_EVENTS, Content.HOST_EXECUTION_EVENTS)) {
            warn("no dispatches were recorded; add dispatch-events or host-execution to --device_profiling_mode");
        }
        if (memory.stream().anyMatch(use -> use.anonymous() > 0)) {
            warn("the driver gave its allocations no ids and may not record their ends, so peaks are upper bounds");
        }
    }

    /** Reports on the {@code functions} that match. A device's budget always counts all. */
    public static BundleProfile of(Bundle bundle, Glob functions) {
        return new BundleProfile(bundle, functions);
    }

    public static BundleProfile open(Path file, Glob functions) {
        return of(new Bundle(file.toString(), Spool.map(file)), functions);
    }

    public Bundle bundle() {
        return bundle;
    }

    /** What was lost or not understood. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public List<DeviceProfile> devices() {
        return devices;
    }

    public List<MemoryUse> memory() {
        return memory;
    }

    /** Those with the most to gain first. */
    public List<Finding> findings() {
        return Findings.of(this);
    }

    /** The host's time of the first span or allocation. Reports count from it. */
    public long origin() {
        long origin = Long.MAX_VALUE;
        for (MemoryUse use : memory) origin = Math.min(origin, use.firstTime());
        for (DeviceProfile device : devices) {
            if (device.axis().isHost()) origin = Math.min(origin, device.start());
        }
        return origin;
    }

    /** A device whose clock is not tied to the host's counts from its own first span. */
    public long origin(DeviceProfile device) {
        return device.axis().isHost() ? origin() : device.start();
    }

    /** Whether no events were lost and no kernel failed, so that counts can be trusted. */
    boolean isWhole() {
        return whole;
    }

    private List<DeviceProfile> sweep(Spans spans, Glob functions) {
        Submissions submissions = new Submissions(bundle);
        Groups<DeviceProfile> found = new Groups<>();
        spans.walk(span -> {
            DeviceProfile device = found.get(span.device(), 0);
            if (device == null) {
                device = new DeviceProfile(span, spans.axis(span.device()), submissions, functions);
                found.put(span.device(), 0, 0, 0, device);
            }
            device.add(span);
            placed++;
        });
        List<DeviceProfile> all = new ArrayList<>(found.values());
        for (DeviceProfile device : all) device.advance(Long.MAX_VALUE);
        all.sort((a, b) -> Long.compare(a.device(), b.device()));
        return List.copyOf(all);
    }

    private void warn(String message) {
        warnings.add(bundle.name() + ": " + message);
    }
}
