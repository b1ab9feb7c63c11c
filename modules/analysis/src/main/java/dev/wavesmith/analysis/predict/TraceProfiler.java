package dev.wavesmith.analysis.predict;

import dev.wavesmith.analysis.diff.Pairing;
import dev.wavesmith.asm.Assembly;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.codeobject.llvm.Demangler;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.predict.Profile;
import dev.wavesmith.timing.predict.Profiler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Takes profiles from a capture: for each kernel from its last dispatch, when caches are warm. A kernel is found by its
 * name, unless the file and the capture each have only one. Its instructions are paired as {@code diff} pairs them, so
 * the capture may be of an earlier version.
 */
public final class TraceProfiler implements Profiler {
    /** Of the instructions that ran, this share must have partners. */
    private static final double LEAST_PAIRED = 0.5;

    private static final int MOST_NAMED = 5;

    /** The warnings are for whoever uses the profile. */
    private record Traced(Kernel kernel, Profile profile, List<String> warnings) {}

    private final Map<String, Traced> byName = new TreeMap<>();
    private final Diagnostics diagnostics;

    public TraceProfiler(Capture capture, Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        for (Dispatch dispatch : capture.dispatches().reversed()) {
            for (Recording recording : Recordings.of(dispatch, kernel -> !byName.containsKey(kernel.name()))) {
                Kernel kernel = recording.kernel();
                byName.put(
                        kernel.name(),
                        new Traced(kernel, recording.profile(Timings.of(kernel.target())), warnings(recording)));
            }
        }
        if (byName.isEmpty()) {
            throw new InputException("the capture has no waves with known code; `wavesmith info` says what it lacks");
        }
    }

    private static List<String> warnings(Recording recording) {
        List<String> warnings = new ArrayList<>();
        if (recording.damaged() > 0) {
            warnings.add(
                    "left out " + Texts.count(recording.damaged(), "wave") + " that lost data or were switched out");
        }
        if (2 * recording.waves().stream().filter(TracedWave::isWhole).count()
                <= recording.waves().size()) {
            warnings.add("most waves were cut short, by the trace or after " + Texts.grouped(Recordings.MOST_RECORDS)
                    + " instructions in all, so trips and the whole wave are too low");
        }
        return warnings;
    }

    /** The kernels that the capture lacks get profiles without a trace. It must have one of them. */
    @Override
    public Map<Kernel, Profile> profiles(Assembly assembly, List<Kernel> kernels) {
        Map<Kernel, Profile> profiles = new LinkedHashMap<>(UNTRACED.profiles(assembly, kernels));
        List<Kernel> entries = kernels.stream().filter(Kernel::isEntry).toList();
        boolean isPlain = entries.size() == 1 && byName.size() == 1;
        for (Kernel kernel : entries) {
            Traced traced = isPlain ? byName.values().iterator().next() : byName.get(Demangler.demangle(kernel.name()));
            if (traced != null) profiles.put(kernel, move(traced, kernel));
        }
        if (profiles.values().stream().anyMatch(Profile::isTraced)) return profiles;
        List<String> names = byName.keySet().stream()
                .map(KernelFilter::shortName)
                .limit(MOST_NAMED)
                .toList();
        throw new InputException(Texts.printable("no kernel here has the name of a traced one ("
                + String.join(", ", names) + (byName.size() > MOST_NAMED ? ", ..." : "")
                + "); to pair two that differ in name, choose them with --kernel and --dispatch"));
    }

    private Profile move(Traced traced, Kernel kernel) {
        String name = Texts.printable(KernelFilter.shortName(traced.kernel.name()));
        if (traced.kernel.target().generation() != kernel.target().generation()) {
            throw new InputException(
                    name + " was traced on " + traced.kernel.target() + ", but the kernel is for " + kernel.target());
        }
        ControlFlow old = traced.kernel.flow();
        int[] partners = Pairing.pair(List.of(kernel.flow().code()), List.of(old.code()));
        double ran = 0;
        double paired = 0;
        for (int at = 0; at < partners.length; at++) {
            double visits = traced.profile.visits(old.blockOf(at));
            ran += visits;
            if (partners[at] != Pairing.NONE) paired += visits;
        }
        if (paired < LEAST_PAIRED * ran) {
            throw new InputException(
                    "the trace of " + name + " is of other code: only " + Math.round(100 * paired / ran)
                            + "% of the instructions that ran have partners in " + Texts.printable(kernel.name()));
        }
        Profile moved = traced.profile.movedTo(old, kernel.flow(), partners);
        for (String warning : traced.warnings) diagnostics.warn(name + ": " + warning);
        if (moved.routes().isEmpty()) {
            diagnostics.warn(name
                    + ": its branches have changed since the trace, so each loop runs by itself on its commonest path");
        }
        return moved;
    }
}
