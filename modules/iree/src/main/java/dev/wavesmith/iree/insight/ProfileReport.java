package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Distribution;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** {@code explain} for a bundle. CSV holds the functions alone. */
public final class ProfileReport {
    private static final int FUNCTIONS = 10;
    private static final int FEW = 3;

    private record Share(DeviceProfile device, FunctionTimes function, long whole) {}

    private record Live(MemoryUse use, MemoryUse.Block block) {}

    private final BundleProfile profile;
    private final OptionalInt top;
    private final Sheet sheet;

    private ProfileReport(BundleProfile profile, OptionalInt top, Sheet sheet) {
        this.profile = profile;
        this.top = top;
        this.sheet = sheet;
    }

    /** Without {@code top}, text shows a few rows of each table, and the other formats all. */
    public static void write(BundleProfile profile, OptionalInt top, Format format, TextBuffer out) {
        ProfileReport report = new ProfileReport(profile, top, new Sheet(format, out));
        if (format == Format.CSV) {
            report.functions(profile.devices());
            return;
        }
        report.sheet.say(profile.bundle().name() + ": an IREE profile");
        report.sheet.warnings(profile.warnings());
        report.findings();
        profile.devices().forEach(report::device);
        report.memory();
    }

    private void findings() {
        List<Finding> all = profile.findings();
        List<Finding> shown = all.subList(0, Math.min(all.size(), most(FEW + 1)));
        if (!shown.isEmpty()) sheet.say("");
        for (int i = 0; i < shown.size(); i++) {
            Finding finding = shown.get(i);
            sheet.say((i + 1) + ". " + finding.title() + ".");
            sheet.say("   " + finding.evidence() + ".");
            sheet.say("   " + finding.nextStep() + " At most " + finding.unit().format(finding.bound()) + " to gain.");
        }
        sheet.data("bundle_finding", "device $title $evidence $next_step bound $unit", shown, (finding, row) -> {
            row.add(finding.device())
                    .add(finding.title())
                    .add(finding.evidence())
                    .add(finding.nextStep());
            row.add(finding.bound()).add(finding.unit().symbol());
        });
    }

    private void device(DeviceProfile device) {
        Unit unit = device.axis().unit();
        sheet.say("");
        sheet.say("Device " + device.device() + ": " + unit.format(device.length())
                + " from its first work to its last. Times are in " + unit.symbol() + ".");
        sheet.data(
                "device",
                "device time $unit",
                List.of(device),
                (_, row) -> row.add(device.device()).add(device.length()).add(unit.symbol()));
        List<Activity> activities = new ArrayList<>(List.of(Activity.values()));
        activities.removeIf(activity -> device.time(activity) == 0);
        sheet.table("activity", ofDevice("time percent $activity"), activities, activities.size(), (activity, row) -> {
            start(row, device).add(device.time(activity)).add(percent(device.time(activity), device.length()), 1);
            row.add(sheet.isText() ? activity.description() : activity.label());
        });
        if (!device.functions().isEmpty()) sheet.say("");
        functions(List.of(device));
        List<DeviceProfile.Gap> gaps = device.gaps();
        if (gaps.isEmpty()) return;
        sheet.say("");
        List<DeviceProfile.Gap> longest = gaps.subList(0, Math.min(gaps.size(), most(FEW)));
        sheet.table("gap", ofDevice("gap at $cause submission $next"), longest, longest.size(), (gap, row) -> {
            start(row, device).add(gap.length()).add(gap.start() - profile.origin(device));
            row.add(gap.cause().label()).addUnsigned(gap.submission()).add(gap.next());
        });
    }

    private void functions(List<DeviceProfile> devices) {
        List<Share> shares = new ArrayList<>();
        boolean anyWork = false;
        for (DeviceProfile device : devices) {
            long whole = device.dispatchTime();
            for (FunctionTimes function : device.functions()) {
                shares.add(new Share(device, function, whole));
                anyWork |= function.work().count() > 0;
            }
        }
        boolean showsWork = anyWork || !sheet.isText();
        String columns = "time percent count median p90 p99 max " + (showsWork ? "work " : "") + "$function";
        sheet.table("function", ofDevice(columns), shares, most(FUNCTIONS), (share, row) -> {
            Distribution time = share.function().time();
            Distribution work = share.function().work();
            start(row, share.device())
                    .add(time.sum())
                    .add(percent(time.sum(), share.whole()), 1)
                    .add(time.count());
            row.add(time.median())
                    .add(time.quantile(0.9))
                    .add(time.quantile(0.99))
                    .add(time.max());
            if (work.count() > 0) row.add(work.sum());
            else if (showsWork) row.addEmpty();
            row.add(share.function().name());
        });
    }

    private void memory() {
        List<MemoryUse> uses = profile.memory();
        if (uses.isEmpty()) return;
        long origin = profile.origin();
        sheet.say("");
        sheet.say("Memory, in bytes and ns. A slab holds reservations, and they hold queue allocations.");
        sheet.table(
                "memory", "device $layer peak at live_then at_end allocations waits", uses, uses.size(), (use, row) -> {
                    row.add(use.device())
                            .add(use.layer().label().toString())
                            .add(use.peak())
                            .add(use.peakTime() - origin);
                    row.add(use.anonymous() > 0 ? Double.NaN : use.liveAtPeak().size(), 0);
                    row.add(use.bytesAtEnd()).add(use.allocations()).add(use.waits());
                });
        List<Live> live = new ArrayList<>();
        for (MemoryUse use : uses) {
            if (use.isRequested()) use.liveAtPeak().forEach(block -> live.add(new Live(use, block)));
        }
        if (live.isEmpty()) return;
        live.sort((a, b) -> Long.compare(b.block().bytes(), a.block().bytes()));
        sheet.say("");
        sheet.say("Live at the peak of their layer:");
        sheet.table(
                "live_at_peak", "device $layer bytes since allocation submission", live, most(FEW + 1), (one, row) -> {
                    row.add(one.use().device())
                            .add(one.use().layer().label().toString())
                            .add(one.block().bytes());
                    row.add(one.block().time() - origin)
                            .addUnsigned(one.block().id())
                            .addUnsigned(one.block().submission());
                });
    }

    /** In text, a heading names the device. */
    private String ofDevice(String columns) {
        return sheet.isText() ? columns : "device " + columns;
    }

    private Table start(Table row, DeviceProfile device) {
        return sheet.isText() ? row : row.add(device.device());
    }

    private int most(int inText) {
        return top.orElse(sheet.isText() ? inText : Integer.MAX_VALUE);
    }

    private static double percent(long part, long whole) {
        return 100.0 * (double) part / (double) whole;
    }
}
