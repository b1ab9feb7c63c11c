package dev.wavesmith.analysis.explain;

import static dev.wavesmith.analysis.explain.Words.per;
import static dev.wavesmith.analysis.explain.Words.wrapped;
import static dev.wavesmith.base.Texts.count;
import static dev.wavesmith.base.Texts.grouped;
import static dev.wavesmith.base.Texts.percent;

import dev.wavesmith.analysis.explain.Words.Group;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Cycles;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.Holdup;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Launches;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.analysis.replay.Residency;
import dev.wavesmith.analysis.replay.WaitLink;
import dev.wavesmith.analysis.replay.WaveRun;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Distribution;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Fault;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.codeobject.KernelUsage;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A screen of text on the kernel with the most cycles, and a line on each of the others. */
public final class ExplainReport {
    private static final int FINDINGS = 3;
    private static final int REGIONS = 5;
    private static final int CAUSES = 5;
    private static final int BLAME_ROWS = 4;
    private static final int KERNELS_LISTED = 6;
    private static final int NAME_WIDTH = 100;

    /** Rows of less than this part of the cycles are left out or summed. */
    private static final int SMALL = 100;

    /** SIMDs whose matrix efficiencies are this far apart are listed. */
    private static final double UNEVEN = 0.02;

    private static final Set<Cause> ALWAYS_SHOWN = Set.of(Cause.ISSUING, Cause.DRAINING, Cause.UNEXPLAINED_WAIT);
    private static final List<Unit> UNITS = List.of(Unit.MATRIX, Unit.VALU, Unit.LDS, Unit.VECTOR_MEMORY);

    private final KernelRun run;
    private final OptionalInt top;
    private final TextBuffer out;
    private final long total;
    private final long waves;

    private ExplainReport(KernelRun run, OptionalInt top, TextBuffer out) {
        this.run = run;
        this.top = top;
        this.out = out;
        this.total = run.cycles().total();
        this.waves = run.waves().count();
    }

    /** With {@code top}, every kernel is shown in full, with that many rows in each part. */
    public static void write(Replay replay, OptionalInt top, TextBuffer out) {
        List<KernelRun> kernels = replay.kernels();
        if (kernels.isEmpty()) out.line("No instruction was traced.");
        int inFull = top.isPresent() ? kernels.size() : Math.min(kernels.size(), 1);
        for (int i = 0; i < inFull; i++) {
            if (i > 0) out.append('\n');
            new ExplainReport(kernels.get(i), top, out).kernel(replay.health().has(Fault.SYNTHETIC));
        }
        if (inFull < kernels.size()) others(kernels, out);
        replay.health().writeFaults(out);
    }

    /** A kernel's name, cut short if it is long. */
    public static String title(KernelRun run, int width) {
        String name = run.name();
        return Texts.printable(name.length() <= width ? name : Texts.shorten(KernelFilter.shortName(name), width));
    }

    private static void others(List<KernelRun> kernels, TextBuffer out) {
        long all = kernels.stream().mapToLong(kernel -> kernel.cycles().total()).sum();
        out.line("\nThat kernel has " + percent(kernels.getFirst().cycles().total(), all)
                + " of the traced cycles. --kernel NAME explains another:");
        List<Column> columns = List.of(Column.number("Share"), Column.text("Kernel"), Column.text("First finding"));
        try (Table table = Table.open(Format.TEXT, out, columns)) {
            for (KernelRun kernel : kernels.subList(1, Math.min(kernels.size(), KERNELS_LISTED))) {
                List<Finding> findings = Findings.of(kernel);
                table.add(percent(kernel.cycles().total(), all)).add(title(kernel, NAME_WIDTH / 2));
                table.add(findings.isEmpty() ? "" : findings.getFirst().title()).endRow();
            }
        }
        if (kernels.size() > KERNELS_LISTED) out.line("and " + count(kernels.size() - KERNELS_LISTED, "more kernel"));
    }

    private void kernel(boolean synthetic) {
        Distribution lives = run.waves().lives();
        out.line(title(run, NAME_WIDTH) + (synthetic ? "  (synthetic capture)" : ""));
        out.line(run.target() + ", "
                + (run.dispatches().size() == 1
                        ? "dispatch " + run.dispatches().getFirst().number()
                        : count(run.dispatches().size(), "dispatch"))
                + ", " + count(waves, "traced wave") + " of " + per(total, waves) + " cycles"
                + (lives.count() > 1 ? " (" + grouped(lives.min()) + " to " + grouped(lives.max()) + ")" : "")
                + "; " + percent(run.cycles().exposed(), total) + " exposed");
        findings();
        regions();
        budget();
        blame();
        occupancy();
    }

    private void findings() {
        List<Finding> findings = Findings.of(run);
        List<Finding> shown = first(findings, FINDINGS);
        for (int i = 0; i < shown.size(); i++) {
            Finding finding = shown.get(i);
            out.line((i == 0 ? "\n" : "") + (i + 1) + ". " + Texts.printable(finding.title()) + ": "
                    + Words.gain(finding, run));
            out.line(wrapped("   ", String.join(" ", finding.evidence())));
            out.line(wrapped("   Next: ", finding.nextStep()));
        }
        if (shown.size() < findings.size())
            out.line("   (" + count(findings.size() - shown.size(), "smaller finding") + "; --top N shows more)");
    }

    private void regions() {
        if (run.regions().getFirst().role() == Region.Role.NO_ADDRESS) return;
        List<Region> shown = first(
                run.regions().stream()
                        .sorted(Comparator.comparingLong(
                                region -> -Cycles.of(region.all()).total()))
                        .toList(),
                REGIONS);
        List<Column> columns = new ArrayList<>(List.of(Column.text("Region")));
        for (String name :
                List.of("Share", "Exposed", "Trips", "Iteration", "Middle half", "Matrix", "VALU", "LDS", "VMEM"))
            columns.add(Column.number(name));
        columns.add(Column.text("Code"));
        out.append('\n');
        try (Table table = Table.open(Format.TEXT, out, columns)) {
            for (Region region : run.regions()) {
                if (shown.contains(region)) region(region, table);
            }
        }
        if (shown.size() < run.regions().size())
            out.line("and " + count(run.regions().size() - shown.size(), "smaller region"));
        for (Region region : shown) matrixBySimd(region);
    }

    private void region(Region region, Table table) {
        Cycles cycles = region.cycles();
        table.add(Texts.shorten(region.name(), NAME_WIDTH / 4))
                .add(percent(cycles.total(), total))
                .add(percent(cycles.exposed(), total));
        Region.Loop loop = region.loop();
        if (loop == null) {
            table.addEmpty().addEmpty().addEmpty();
        } else {
            Distribution trips = loop.trips();
            Distribution iterations = loop.iterations();
            table.add(
                    trips.min() == trips.max()
                            ? grouped(trips.min())
                            : grouped(trips.min()) + ".." + grouped(trips.max()));
            table.add(grouped(iterations.median()));
            table.add(grouped(iterations.quantile(0.25)) + ".." + grouped(iterations.quantile(0.75)));
        }
        Work work = Work.of(region.all());
        for (Unit unit : UNITS) {
            if (work.busy(unit) == 0 || (loop == null && region.role() != Region.Role.BODY)) table.addEmpty();
            else table.add(Words.percent(work.use(unit, loop == null ? run.presence() : loop.presence())));
        }
        table.add((Words.span(region.all()) + " " + Words.source(region)).strip())
                .endRow();
    }

    /** Only where the SIMDs differ. */
    private void matrixBySimd(Region region) {
        Region.Loop loop = region.loop();
        if (loop == null) return;
        Work work = Work.of(region.all());
        DoubleSummaryStatistics uses = new DoubleSummaryStatistics();
        List<String> parts = new ArrayList<>();
        for (int simd = 0; simd < Resources.SIMDS; simd++) {
            if (loop.presence().cycles(simd) == 0) continue;
            double use = work.matrixUse(simd, loop.presence());
            uses.accept(use);
            parts.add("SIMD " + simd + " " + Words.percent(use));
        }
        if (uses.getMax() - uses.getMin() >= UNEVEN)
            out.line("Matrix efficiency of " + region.name() + ": " + String.join(", ", parts));
    }

    private void budget() {
        Cycles cycles = run.cycles();
        List<Column> columns = List.of(
                Column.text("Cycles of a wave"),
                Column.number("Cycles"),
                Column.number("Share"),
                Column.number("Hidden"),
                Column.number("Exposed"),
                Column.text(""));
        out.append('\n');
        try (Table table = Table.open(Format.TEXT, out, columns)) {
            List<Cause> rest = new ArrayList<>();
            List<Cause> leading = first(cycles.ranked(), CAUSES);
            for (Cause cause : cycles.ranked()) {
                boolean isLarge = leading.contains(cause) && SMALL * cycles.total(cause) >= total;
                if (isLarge || top.isPresent() || ALWAYS_SHOWN.contains(cause))
                    budgetRow(table, cause.label(), List.of(cause));
                else rest.add(cause);
            }
            if (!rest.isEmpty())
                budgetRow(table, rest.size() == 1 ? rest.getFirst().label() : rest.size() + " other causes", rest);
        }
    }

    private void budgetRow(Table table, String label, List<Cause> causes) {
        Cycles cycles = run.cycles();
        long all = causes.stream().mapToLong(cycles::total).sum();
        long exposed = causes.stream().mapToLong(cycles::exposed).sum();
        table.add(label).add(per(all, waves)).add(percent(all, total));
        if (causes.equals(List.of(Cause.ISSUING))) table.addEmpty().addEmpty();
        else table.add(percent(all - exposed, total)).add(percent(exposed, total));
        table.add("█".repeat((int) Math.round(40.0 * exposed / Math.max(total, 1))))
                .endRow();
    }

    private record Charge(long cycles, long exposed, String at, String culprit) {}

    private void blame() {
        List<Charge> charges = first(
                Stream.concat(waits(), barriers())
                        .sorted(Comparator.comparingLong(charge -> -charge.exposed))
                        .toList(),
                BLAME_ROWS);
        if (charges.isEmpty()) return;
        List<Column> columns = List.of(
                Column.number("Share"), Column.number("Exposed"), Column.text("Waiting at"), Column.text("Charged to"));
        try (Table table = Table.open(Format.TEXT, out.append('\n'), columns)) {
            for (Charge charge : charges) {
                table.add(percent(charge.cycles, total)).add(percent(charge.exposed, total));
                table.add(charge.at).add(charge.culprit).endRow();
            }
        }
    }

    private Stream<Charge> waits() {
        List<Group<WaitLink>> groups = Words.groups(
                run.links().stream().filter(link -> link.cycles() > 0).toList(),
                link -> List.of(link.waiter().region(), Words.likeness(link.operation())),
                WaitLink::cycles);
        return groups.stream().filter(group -> isShown(group.cycles())).map(group -> {
            List<WaitLink> links = group.members();
            return new Charge(
                    group.cycles(),
                    links.stream().mapToLong(WaitLink::exposed).sum(),
                    Words.span(links.stream().map(WaitLink::waiter).toList()),
                    Words.several(links.stream().map(WaitLink::operation).toList()));
        });
    }

    private Stream<Charge> barriers() {
        Map<Executed, List<Holdup>> holdups = run.holdups().stream().collect(Collectors.groupingBy(Holdup::barrier));
        return run.instructions().stream()
                .filter(each -> isShown(each.cycles().total(Cause.BARRIER)))
                .map(barrier -> {
                    long cycles = barrier.cycles().total(Cause.BARRIER);
                    String doings = BarrierFindings.doings(
                            holdups.getOrDefault(barrier, List.of()), barrier.unseenCycles(), cycles);
                    return new Charge(
                            cycles,
                            barrier.cycles().exposed(Cause.BARRIER),
                            barrier.address() + " barrier",
                            "its last wave: " + doings);
                });
    }

    private void occupancy() {
        Residency residency = run.residency();
        Launches launches = residency.launches();
        Residency.Limit limit = residency.limit();
        String text = "a SIMD holds " + Words.number(residency.mean()) + " on average"
                + (launches.count() > 0 ? ", " + launches.mostPerSimd() + " at most" : "");
        if (limit != null) {
            KernelUsage usage = limit.usage();
            String limits = ExplainTables.limits(limit, " and ");
            text += "; " + limit.occupancy().wavesPerSimd() + " fit"
                    + (limits.isEmpty() ? "" : ", limited by " + limits)
                    + ". " + usage.allocatedVgprs() + " VGPRs, " + usage.sgprs() + " SGPRs, "
                    + grouped(limit.ldsBytes())
                    + " bytes of LDS, "
                    + (usage.scratchBytes() == 0 ? "no scratch" : count(usage.scratchBytes(), "byte") + " of scratch")
                    + spills(usage.vgprSpills(), "VGPR") + spills(usage.sgprSpills(), "SGPR");
        }
        text += ".";
        if (launches.count() > 0)
            text += " The tail is " + percent(launches.tailCycles(), launches.cycles()) + " of the launch.";
        out.line("\n" + wrapped("Waves: ", text));
        for (WaveRun wave : first(run.waves().outliers(), 1))
            out.line(wrapped("Outlier: ", LaunchFindings.outlier(run, wave) + "."));
    }

    private static String spills(OptionalInt registers, String kind) {
        return registers.orElse(0) == 0 ? "" : ", " + count(registers.getAsInt(), kind) + " spilled";
    }

    private boolean isShown(long cycles) {
        return cycles > 0 && (top.isPresent() || SMALL * cycles >= total);
    }

    private <T> List<T> first(List<T> all, int usual) {
        return all.subList(0, Math.min(all.size(), top.orElse(usual)));
    }
}
