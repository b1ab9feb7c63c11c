package dev.wavesmith.analysis.hotspots;

import static dev.wavesmith.base.Texts.count;
import static dev.wavesmith.base.Texts.grouped;
import static dev.wavesmith.base.Texts.percent;
import static dev.wavesmith.base.Texts.printable;
import static dev.wavesmith.base.Texts.shorten;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Fault;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Hotspots as a screen of text. */
public final class HotspotReport {
    private static final int ROWS_OF_ONE_KERNEL = 15;
    private static final int ROWS_OF_EACH_KERNEL = 6;
    private static final int KERNELS_IN_FULL = 3;
    private static final int KERNELS_LISTED = 10;
    private static final int DISPATCHES_NAMED = 6;
    private static final int BAR_WIDTH = 10;
    private static final int NAME_WIDTH = 100;
    private static final int INSTRUCTION_WIDTH = 52;
    /** With fewer instructions than this, it says nothing that most share a source line. */
    private static final int CROWD = 20;

    private final Hotspots hotspots;
    private final TextBuffer out;

    private HotspotReport(Hotspots hotspots, TextBuffer out) {
        this.hotspots = hotspots;
        this.out = out;
    }

    /** With {@code top}, every kernel is shown with that many rows; without, as much as fits a screen. */
    public static void write(Hotspots hotspots, Grouping by, OptionalInt top, TextBuffer out) {
        HotspotReport report = new HotspotReport(hotspots, out);
        List<KernelProfile> kernels = hotspots.kernels();
        if (kernels.isEmpty()) out.line("No instruction was traced.");
        else if (by == Grouping.KERNEL || kernels.size() > 1)
            report.listKernels(by == Grouping.KERNEL ? top.orElse(kernels.size()) : KERNELS_LISTED);
        if (by != Grouping.KERNEL) {
            int shown = top.isPresent() ? kernels.size() : Math.min(kernels.size(), KERNELS_IN_FULL);
            int rows = top.orElse(kernels.size() == 1 ? ROWS_OF_ONE_KERNEL : ROWS_OF_EACH_KERNEL);
            for (KernelProfile kernel : kernels.subList(0, shown)) report.kernel(kernel, by, rows);
            if (shown < kernels.size()) out.line("\n--kernel NAME shows any kernel in full.");
        }
        hotspots.health().writeFaults(out);
    }

    private void listKernels(int most) {
        List<KernelProfile> kernels = hotspots.kernels();
        long all = 0;
        for (KernelProfile kernel : kernels) all += kernel.budget().total();
        List<Column> columns = List.of(
                Column.number("Share"),
                Column.text(""),
                Column.number("Cycles"),
                Column.number("Waves"),
                Column.number("Dispatches"),
                Column.text("Kernel"));
        try (Table table = Table.open(Format.TEXT, out, columns)) {
            for (KernelProfile kernel : HotspotTables.first(kernels, OptionalInt.of(most))) {
                long cycles = kernel.budget().total();
                table.add(percent(cycles, all))
                        .add(bar(cycles, kernels.getFirst().budget().total()))
                        .add(grouped(cycles));
                table.add(grouped(kernel.waves()))
                        .add(kernel.dispatches().size())
                        .add(title(kernel))
                        .endRow();
            }
        }
        if (kernels.size() > most)
            out.line("and " + count(kernels.size() - most, "more kernel") + "; --by kernel lists them all");
    }

    private void kernel(KernelProfile kernel, Grouping asked, int rows) {
        if (hotspots.kernels().size() > 1) out.append('\n');
        summary(kernel);
        List<Spot> spots = kernel.hotSpots();
        Grouping by = usableGrouping(kernel, spots, asked);
        List<Group> groups = by.groups(kernel, spots);
        List<Group> shown = HotspotTables.first(groups, OptionalInt.of(rows));
        out.append('\n');
        rows(shown, by, kernel.budget().total());
        long rest = 0;
        for (Group group : groups.subList(shown.size(), groups.size()))
            rest += group.cost().latency();
        if (shown.size() < groups.size()) {
            out.line(percent(rest, kernel.budget().total()) + " in " + count(groups.size() - shown.size(), "more row")
                    + "; --top N shows more");
        }
        longestGap(kernel, spots);
    }

    private void summary(KernelProfile kernel) {
        Budget budget = kernel.budget();
        long total = budget.total();
        out.line(printable(title(kernel)) + (hotspots.health().has(Fault.SYNTHETIC) ? "  (synthetic capture)" : ""));
        out.line(kernel.target() + ", " + dispatches(kernel.dispatches()) + ", " + count(kernel.waves(), "traced wave")
                + ", " + count(kernel.total().hits(), "instruction") + ", " + grouped(total / kernel.waves())
                + " cycles a wave");
        out.line("Cycles: " + percent(budget.issuing(), total) + " issuing, " + percent(budget.waiting(), total)
                + " waiting, "
                + percent(budget.stalled(), total) + " stalled, " + percent(budget.idle(), total) + " idle; "
                + percent(budget.draining(), total) + " draining at s_endpgm");
    }

    /** Falls back on a grouping that says something, where the one that was asked for would not. */
    private Grouping usableGrouping(KernelProfile kernel, List<Spot> spots, Grouping asked) {
        if (asked == Grouping.CLASS || spots.isEmpty()) return asked;
        if (spots.getFirst() instanceof Spot.Unresolved) {
            out.line("No instruction has an address, so the rows are classes.");
            return Grouping.CLASS;
        }
        if (asked != Grouping.LINE && asked != Grouping.STACK) return asked;
        List<Group> lines = asked.groups(kernel, spots);
        Group largest = lines.getFirst();
        for (Group line : lines) largest = line.spots().size() > largest.spots().size() ? line : largest;
        if (lines.size() == 1 && largest.name().equals(Grouping.NO_SOURCE)) {
            out.line("The code has no source lines, so the rows are instructions; compile with -gline-tables-only.");
            return Grouping.INSTRUCTION;
        }
        if (largest.spots().size() < Math.max(CROWD, spots.size() / 2)) return asked;
        out.append(percent(largest.spots().size(), spots.size()) + " of the instructions belong to "
                + printable(source(largest, asked)));
        if (asked == Grouping.LINE
                && Grouping.STACK.groups(kernel, largest.spots()).size() > 1) {
            out.line(", so the rows are inline stacks.");
            return Grouping.STACK;
        }
        out.line(". `wavesmith explain` tells loops apart, and --by region marked regions.");
        return asked;
    }

    private void rows(List<Group> groups, Grouping by, long total) {
        boolean instructions = by == Grouping.INSTRUCTION;
        boolean hasSource = instructions
                && groups.stream().anyMatch(group -> !source(group, by).isEmpty());
        List<Column> columns = new ArrayList<>(List.of(Column.number("Share"), Column.text("")));
        columns.addAll(HotspotTables.COSTS);
        if (instructions) columns.add(Column.number("Vaddr"));
        columns.add(Column.text(by.column()));
        if (hasSource) columns.add(Column.text("Source"));
        try (Table table = Table.open(Format.TEXT, out, columns)) {
            for (Group group : groups) {
                Cost cost = group.cost();
                table.add(percent(cost.latency(), total))
                        .add(bar(cost.latency(), groups.getFirst().cost().latency()));
                table.add(grouped(cost.hits()))
                        .add(grouped(cost.latency()))
                        .add(grouped(cost.stall()))
                        .add(grouped(cost.idle()));
                if (instructions)
                    table.add(address(group.spots().getFirst())).add(shorten(group.name(), INSTRUCTION_WIDTH));
                else
                    table.add(shorten(
                            by == Grouping.LINE || by == Grouping.STACK ? source(group, by) : group.name(),
                            NAME_WIDTH));
                if (hasSource) table.add(source(group, by));
                table.endRow();
            }
        }
    }

    /** Rows are ranked by latency, which would hide one long gap. */
    private void longestGap(KernelProfile kernel, List<Spot> spots) {
        Spot longest = null;
        for (Spot spot : spots) {
            if (longest == null || spot.cost().idle() > longest.cost().idle()) longest = spot;
        }
        if (!(longest instanceof Spot.Instruction at)
                || at.cost().idle() < kernel.budget().total() / 10) return;
        out.line(percent(at.cost().idle(), kernel.budget().total()) + " of the cycles are idle before " + address(at)
                + " " + printable(shorten(at.text(), INSTRUCTION_WIDTH)));
    }

    /** File names without their folders. Beside an instruction, only the innermost and the outermost frame. */
    private static String source(Group group, Grouping by) {
        List<SourceFrame> frames = group.spots().getFirst().inlineStack();
        if (frames.isEmpty()) return by == Grouping.INSTRUCTION ? "" : Grouping.NO_SOURCE;
        if (by == Grouping.LINE) frames = frames.subList(0, 1);
        if (by == Grouping.INSTRUCTION && frames.size() > 2) frames = List.of(frames.getFirst(), frames.getLast());
        List<String> places = new ArrayList<>();
        for (SourceFrame frame : frames)
            places.add(frame.file().substring(frame.file().lastIndexOf('/') + 1) + ":" + frame.line());
        return String.join(" -> ", places);
    }

    private static String address(Spot spot) {
        return spot instanceof Spot.Instruction at
                ? "0x" + Long.toHexString(at.line().address())
                : "";
    }

    private static String title(KernelProfile kernel) {
        String name = kernel.name();
        return name.length() <= NAME_WIDTH
                ? name
                : shorten(KernelFilter.shortName(name), NAME_WIDTH) + (name.contains("<") ? "<...>" : "");
    }

    private static String dispatches(List<Dispatch> dispatches) {
        if (dispatches.size() > DISPATCHES_NAMED) return count(dispatches.size(), "dispatch");
        List<String> numbers = new ArrayList<>();
        for (Dispatch dispatch : dispatches) numbers.add(Long.toString(dispatch.number()));
        return (numbers.size() == 1 ? "dispatch " : "dispatches ") + String.join(" + ", numbers);
    }

    private static String bar(long value, long longest) {
        int eighths = longest <= 0 ? 0 : (int) Math.round(8.0 * BAR_WIDTH * value / longest);
        return "█".repeat(eighths / 8) + (eighths % 8 == 0 ? "" : "▏▎▍▌▋▊▉".substring(eighths % 8 - 1, eighths % 8));
    }
}
