package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Distribution;
import dev.wavesmith.base.Texts;
import dev.wavesmith.iree.insight.DeviceProfile.Gap;
import dev.wavesmith.iree.insight.MemoryUse.Block;
import dev.wavesmith.ireeprof.MemoryOperation.Lifetime;
import java.util.ArrayList;
import java.util.List;

/** The rules that turn a profile into findings. */
final class Findings {
    /** The share of a device's time below which a cause is not worth a finding. */
    private static final double NOTABLE = 0.03;
    /** A dispatch is an outlier from this multiple of its function's median. */
    private static final int OUTLIER = 2;
    /** If a larger share of the dispatches is that slow, the function has several sizes rather than outliers. */
    private static final double RARE = 0.1;

    private final BundleProfile profile;
    private final List<Finding> found = new ArrayList<>();

    private Findings(BundleProfile profile) {
        this.profile = profile;
    }

    /** Those about time by their bounds, and then those about memory. */
    static List<Finding> of(BundleProfile profile) {
        Findings findings = new Findings(profile);
        for (DeviceProfile device : profile.devices()) {
            FunctionTimes costliest = null;
            long most = 0;
            for (FunctionTimes function : device.functions()) {
                long usual = function.time().sum() - findings.outliers(device, function);
                if (usual > most) costliest = function;
                most = Math.max(most, usual);
            }
            if (costliest != null && isNotable(most, device)) findings.costliest(device, costliest);
            for (Activity activity : Activity.values()) findings.overhead(device, activity);
        }

        for (MemoryUse use : profile.memory()) findings.neverFreed(use);
        findings.found.sort(
                (a, b) -> a.unit() != b.unit() ? a.unit().compareTo(b.unit()) : Long.compare(b.bound(), a.bound()));
        return findings.found;
    }

    private void costliest(DeviceProfile device, FunctionTimes function) {
        Distribution time = function.time();
        Unit unit = device.axis().unit();
        add(
                device,
                function,
                function.name() + " takes " + Texts.percent(time.sum(), device.dispatchTime())
                        + " of the dispatch time",
                Texts.count(time.count(), "dispatch") + " with a median of " + unit.format(time.median()),
                function.work().count() > 0
                        ? "Tune this kernel first; its work is spread over "
                                + Ratios.times(function.work().sum(), time.sum()) + " workers on average."
                        : "Tune this kernel first: record it with executable-traces, and explain goes on into its code.",
                time.sum());
    }

    /** Returns the time that the finding is about, or 0 if there is none. */
    private long outliers(DeviceProfile device, FunctionTimes function) {
        Distribution time = function.time();
        long median = time.median();
        Distribution slow = time.above(OUTLIER * median);
        long excess = slow.sum() - slow.count() * median;
        if (slow.count() > Math.max(1, RARE * time.count()) || !isNotable(excess, device)) return 0;
        Unit unit = device.axis().unit();
        add(
                device,
                function,
                function.name() + " is sometimes far slower than usual",
                Texts.grouped(slow.count()) + " of " + Texts.count(time.count(), "dispatch") + " took over twice the"
                        + " median of " + unit.format(median) + "; the slowest took " + unit.format(time.max()) + " at "
                        + unit.format(function.slowestStart() - profile.origin(device)),
                "See what ran around it: `wavesmith iree queue --id="
                        + Long.toUnsignedString(function.slowestSubmission()) + "`.",
                excess);
        return excess;
    }

    private void overhead(DeviceProfile device, Activity activity) {
        long time = device.time(activity);
        if (activity == Activity.DISPATCH || !isNotable(time, device)) return;
        Unit unit = device.axis().unit();
        Gap gap = device.longestGap(activity);
        String evidence = unit.format(time) + " of " + unit.format(device.length());
        if (gap != null) {
            evidence += "; the longest such gap is " + unit.format(gap.length()) + " at "
                    + unit.format(gap.start() - profile.origin(device)) + ", before submission "
                    + Long.toUnsignedString(gap.submission()) + " (" + gap.next() + ")";
        }
        String title = "Device " + device.device() + " spends " + Texts.percent(time, device.length()) + " of its time "
                + activity.description();
        String advice = activity == Activity.UNKNOWN && !device.axis().isHost()
                ? "The causes need clock samples that tie the device's ticks to the host's time."
                : activity.advice();
        long from = gap == null ? device.start() : gap.start();
        long to = from + (gap == null ? device.length() : gap.length());
        found.add(new Finding(device.device(), title, evidence, advice, time, unit, from, to));
    }

    /** Buffers, such as weights, are meant to outlive a profile. What a queue allocates is not. */
    private void neverFreed(MemoryUse use) {
        if (use.layer() != Lifetime.QUEUE_ALLOCATION || !profile.isWhole() || use.anonymous() > 0) return;
        List<Block> left = use.liveAtEnd();
        if (left.isEmpty()) return;
        Block largest = left.getFirst();
        found.add(new Finding(
                use.device(),
                Unit.BYTES.format(use.bytesAtEnd()) + " of device " + use.device()
                        + "'s queue allocations were not freed",
                Texts.grouped(left.size()) + " of " + Texts.count(use.allocations(), "allocation") + " were live at the"
                        + " end; the largest has " + Unit.BYTES.format(largest.bytes()),
                "If they are not results, add their deallocas; see `wavesmith iree memory --id="
                        + Long.toUnsignedString(largest.id()) + "`.",
                use.bytesAtEnd(),
                Unit.BYTES,
                largest.time(),
                largest.time()));
    }

    /** Dispatches may overlap, so none can save more than the time in which any ran. */
    private void add(
            DeviceProfile device, FunctionTimes function, String title, String evidence, String next, long time) {
        long bound = Math.min(time, device.time(Activity.DISPATCH));
        long from = function.slowestStart();
        found.add(new Finding(
                device.device(),
                title,
                evidence,
                next,
                bound,
                device.axis().unit(),
                from,
                from + function.time().max()));
    }

    private static boolean isNotable(long time, DeviceProfile device) {
        return time > NOTABLE * (double) device.length();
    }
}
