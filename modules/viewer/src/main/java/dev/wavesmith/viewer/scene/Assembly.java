package dev.wavesmith.viewer.scene;

import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.LineCost;
import dev.wavesmith.analysis.hotspots.ListingRow;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.capture.source.SourceFiles;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.viewer.timeline.Activity;
import dev.wavesmith.viewer.timeline.DispatchTracks.WaveId;
import dev.wavesmith.viewer.timeline.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The code that a dispatch ran, with its costs.
 *
 * @param stacks the inline stacks that rows refer to, each from its innermost frame
 * @param files the source files that frames refer to
 */
public record Assembly(
        List<Line> rows, List<List<Frame>> stacks, List<SourceFile> files, List<Loop> loops, List<Wait> waits) {
    private static final int NONE = -1;

    /**
     * A row: an instruction, the records of a class that have no address, or a function's name.
     *
     * @param address in its code object, or -1
     * @param activity an ordinal of {@link Activity}, or -1 for a name
     * @param stack an index into the stacks, or -1
     * @param target the row that it branches to, or -1
     * @param wave the first wave that ran it, as the URL names one; or empty
     */
    public record Line(String text, long address, int activity, Cost cost, int stack, int target, String wave) {}

    public record Frame(int file, int line, String function) {}

    /** {@code found} says whether its text is at hand. */
    public record SourceFile(String path, boolean found, List<LineCost> lines) {}

    /** The rows from {@code first} to {@code last} hold all of a loop. {@code depth} counts the loops around it. */
    public record Loop(int first, int last, int depth, String summary) {}

    /** The wait in {@code row} spent {@code cycles} on the memory instruction in {@code load}. */
    public record Wait(int row, int load, long cycles) {}

    static Assembly of(
            Hotspots hotspots,
            List<RunReport> runs,
            RowIndex index,
            Map<Integer, WaveId> firstRuns,
            SourceFiles sources) {
        Labels<String> paths = new Labels<>();
        Labels<List<Frame>> stacks = new Labels<>();
        List<Line> lines = new ArrayList<>();
        for (ListingRow row : index.rows()) {
            lines.add(
                    switch (row) {
                        case ListingRow.Heading heading ->
                            new Line(heading.function().name(), NONE, NONE, Cost.NONE, NONE, NONE, "");
                        case ListingRow.Entry(Spot spot) -> {
                            List<Frame> stack = frames(spot, paths);
                            int number = stack.isEmpty() ? NONE : stacks.of(stack);
                            yield line(spot, number, index, firstRuns.get(lines.size()));
                        }
                    });
        }
        Map<String, List<LineCost>> costs = LineCost.of(hotspots.kernels());
        List<SourceFile> files = new ArrayList<>();
        for (String path : paths.all())
            files.add(new SourceFile(path, sources.find(path).isPresent(), costs.getOrDefault(path, List.of())));
        List<Loop> loops = runs.stream().flatMap(run -> run.loops().stream()).toList();
        List<Wait> waits = runs.stream().flatMap(run -> run.waits().stream()).toList();
        return new Assembly(lines, stacks.all(), files, loops, waits);
    }

    private static Line line(Spot spot, int stack, RowIndex index, @Nullable WaveId first) {
        long address = NONE;
        int target = NONE;
        if (spot instanceof Spot.Instruction at) {
            address = at.line().address();
            target = index.at(at.code(), at.line().branchTarget());
        }
        String wave = first == null ? "" : first.toString();
        return new Line(spot.text(), address, Activity.of(spot).ordinal(), spot.cost(), stack, target, wave);
    }

    private static List<Frame> frames(Spot spot, Labels<String> paths) {
        List<Frame> frames = new ArrayList<>();
        for (SourceFrame frame : spot.inlineStack())
            frames.add(new Frame(paths.of(frame.file()), frame.line(), frame.function()));
        return frames;
    }
}
