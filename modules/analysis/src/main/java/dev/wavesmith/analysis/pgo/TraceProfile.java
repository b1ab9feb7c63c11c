package dev.wavesmith.analysis.pgo;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Fault;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.llvmir.profile.SampleProfile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A capture as a sample profile, with what its reader should know about the counts. */
public final class TraceProfile {
    private static final String DEBUG_FLAGS = "-gline-tables-only -fdebug-info-for-profiling";
    private static final int MOST_NAMED = 5;

    private record Key(Code code, long start) {}

    private final Map<Key, FunctionCounts> functions = new LinkedHashMap<>();
    private final SampleProfile profile = new SampleProfile();
    private final List<String> caveats = new ArrayList<>();
    private final boolean synthetic;
    private long waves;
    private long withoutAddress;
    private long laneBranches;

    private TraceProfile(boolean synthetic) {
        this.synthetic = synthetic;
    }

    /** Throws an {@link InputException} if no function that ran has enough debug information. */
    public static TraceProfile of(Hotspots hotspots) {
        TraceProfile result = new TraceProfile(hotspots.health().has(Fault.SYNTHETIC));
        for (KernelProfile kernel : hotspots.kernels()) result.count(kernel);
        if (result.functions.isEmpty()) {
            List<String> faults = hotspots.health().warnings();
            throw new InputException(
                    Texts.printable("no traced instruction has an address, so there is nothing to count"
                            + (faults.isEmpty() ? "" : "; " + faults.getFirst())));
        }
        result.convert();
        result.explain(hotspots.health().isGood());
        return result;
    }

    public SampleProfile profile() {
        return profile;
    }

    /** Where the counts differ from what the source did. */
    public List<String> caveats() {
        return caveats;
    }

    /** Writes LLVM's text format, with the caveats as comments. */
    public void writeTo(TextBuffer out) {
        out.line("# Counts of " + Texts.count(waves, "traced wave") + (synthetic ? " of a synthetic capture" : ""));
        for (String caveat : caveats) out.line("# " + Texts.printable(caveat));
        profile.writeTo(out);
    }

    private void count(KernelProfile kernel) {
        waves += kernel.waves();
        for (Spot spot : kernel.spots()) {
            if (!(spot instanceof Spot.Instruction at)) {
                withoutAddress += spot.cost().hits();
                continue;
            }
            long address = at.line().address();
            countsAt(at.code(), address, kernel)
                    .ifPresent(counts -> counts.addHits(address, at.cost().hits()));
            if (branchesOnLanes(at.line().mnemonic())) laneBranches++;
        }
        if (kernel.spots().stream().noneMatch(Spot.Instruction.class::isInstance)) return;
        Code.of(kernel.kernel())
                .flatMap(code -> countsAt(code, kernel.kernel().entry(), kernel))
                .ifPresent(counts -> counts.addLaunches(kernel.waves()));
    }

    private Optional<FunctionCounts> countsAt(Code code, long address, KernelProfile kernel) {
        return code.functionAt(address)
                .map(function -> functions.computeIfAbsent(
                        new Key(code, function.start()), _ -> new FunctionCounts(code, function, kernel.family())));
    }

    private static boolean branchesOnLanes(String mnemonic) {
        return mnemonic.contains("_saveexec_") || mnemonic.startsWith("v_cmpx_") || mnemonic.equals("s_cbranch_execnz");
    }

    private void convert() {
        List<String> skipped = new ArrayList<>();
        for (FunctionCounts counts : functions.values()) {
            if (counts.hasStartLines()) counts.addTo(profile);
            else skipped.add(KernelFilter.shortName(counts.name()));
        }
        if (skipped.isEmpty()) return;
        String names = String.join(", ", skipped.subList(0, Math.min(skipped.size(), MOST_NAMED)))
                + (skipped.size() > MOST_NAMED ? " and " + (skipped.size() - MOST_NAMED) + " more" : "");
        boolean listings = functions.keySet().stream()
                .allMatch(key -> key.code.codeObject().isEmpty());
        String cause = "the debug information of " + names + " does not say where functions start; "
                + (listings ? "give the .att files and their code objects, from a build with " : "trace a build with ")
                + DEBUG_FLAGS + ", or with -g";
        if (profile.functionCount() == 0) throw new InputException(Texts.printable(cause));
        caveats.add("left out: " + cause);
    }

    private void explain(boolean whole) {
        if (laneBranches > 0) {
            caveats.add("counts are of waves, not lanes, and the code may diverge in "
                    + Texts.count(laneBranches, "place") + ": a wave that runs both sides of a branch counts for both");
        }
        if (!whole || withoutAddress > 0) {
            caveats.add("data was lost or cut off"
                    + (withoutAddress > 0 ? ", and " + Texts.count(withoutAddress, "record") + " had no address" : "")
                    + ": counts are too low, and a zero may be code that did run");
        }
    }
}
