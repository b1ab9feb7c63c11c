package dev.wavesmith.analysis.regions;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A frame of a flame graph, with those above it. The weights are cycles. */
public final class Flame {
    private final String name;
    private final SortedMap<String, Flame> children = new TreeMap<>();
    private final List<Spot> spots = new ArrayList<>(0);
    private long self;
    private long total;

    private Flame(String name) {
        this.name = name;
    }

    /** The time of all marked waves, by kernel and stack of regions. */
    public static Flame ofTime(Regions regions) {
        Flame all = new Flame("all");
        for (KernelRegions kernel : regions.marked())
            all.child(kernel.root.name).addTime(kernel.root);
        all.sum();
        return all;
    }

    /** The latency of the traced waves' instructions, by kernel, stack of regions, source line and instruction. */
    public static Flame ofInstructions(Regions regions) {
        Flame all = new Flame("all");
        for (KernelRegions kernel : regions.kernels())
            all.child(kernel.root.name).addInstructions(kernel.root);
        all.sum();
        return all;
    }

    /** The same latency by kernel, inlined calls, source line and instruction, without the draining of waves. */
    public static Flame ofSource(Hotspots hotspots) {
        Flame all = new Flame("all");
        for (KernelProfile kernel : hotspots.kernels()) {
            for (Spot spot : kernel.hotSpots()) {
                List<SourceFrame> frames = spot.inlineStack();
                Flame frame = all.child(kernel.name());
                for (int callee = frames.size() - 2; callee >= 0; callee--)
                    frame = frame.child(frames.get(callee).function() + " at " + place(frames.get(callee + 1)));
                frame.child(frames.isEmpty() ? spot.className() : place(frames.getFirst()))
                        .addSpot(spot);
            }
        }
        all.sum();
        return all;
    }

    /** Writes the folded stacks that flame graph tools read: frames joined by semicolons, and then a weight. */
    public void writeFolded(TextBuffer out) {
        for (Flame kernel : children.values()) kernel.fold(new ArrayList<>(), out);
    }

    public String name() {
        return name;
    }

    public long total() {
        return total;
    }

    /** By name. */
    public List<Flame> children() {
        return List.copyOf(children.values());
    }

    /** The instructions whose cycles are this frame's own. */
    public List<Spot> spots() {
        return spots;
    }

    private void addSpot(Spot spot) {
        Flame leaf = child(spot.text());
        leaf.self += spot.cost().latency();
        leaf.spots.add(spot);
    }

    private Flame child(String frame) {
        return children.computeIfAbsent(frame, Flame::new);
    }

    private void addTime(StackNode stack) {
        self += stack.self;
        stack.children().forEach((region, inner) -> child(region).addTime(inner));
    }

    private void addInstructions(StackNode stack) {
        for (Spot spot : RegionCosts.spots(stack.owner.kernel(), stack.costs())) {
            List<SourceFrame> frames = spot.inlineStack();
            Flame line = frames.isEmpty() ? this : child(place(frames.getFirst()));
            line.addSpot(spot);
        }
        stack.children().forEach((region, inner) -> child(region).addInstructions(inner));
    }

    private static String place(SourceFrame frame) {
        return frame.file().substring(frame.file().lastIndexOf('/') + 1) + ":" + frame.line();
    }

    private void sum() {
        total = self;
        for (Flame child : children.values()) {
            child.sum();
            total += child.total;
        }
    }

    private void fold(List<String> path, TextBuffer out) {
        path.add(Texts.printable(name).replace(';', ','));
        if (self > 0) out.line(String.join(";", path) + " " + self);
        for (Flame child : children.values()) child.fold(path, out);
        path.removeLast();
    }
}
