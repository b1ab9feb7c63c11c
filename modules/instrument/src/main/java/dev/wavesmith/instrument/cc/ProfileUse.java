package dev.wavesmith.instrument.cc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives a sample profile to device jobs, from which HIP's driver withholds it, and learns from the optimizer's remarks
 * whether any count was applied.
 */
final class ProfileUse {
    private static final String APPLIED_REMARK = "AppliedSamples";
    /** Without mangled names in the debug locations, the counts of inlined C++ functions are silently lost. */
    private static final String LINKAGE_NAMES = "-fdebug-info-for-profiling";
    /** Makes the counts of a function's blocks add up. Newer drivers pass it along with a profile. */
    private static final String INFER_FLOW = "-sample-profile-use-profi";

    private final Path profile;
    private final List<Path> remarks = new ArrayList<>();
    private boolean optimizes;

    ProfileUse(Path profile) {
        if (!Files.isRegularFile(profile)) throw new InputException(profile + ": no such file");
        this.profile = profile;
    }

    /** The front end needs the flag too, since it marks the functions that may take a profile. */
    Job addTo(Job job, Workspace workspace) {
        Job profiled = job.with("-fprofile-sample-use=" + profile, LINKAGE_NAMES, "-mllvm", INFER_FLOW);
        if (!job.optimizesForGpu()) return profiled;
        optimizes |= job.words().stream().anyMatch(word -> word.startsWith("-O") && !word.equals("-O0"));
        if (job.has(Job.REMARKS_FILE)) {
            remarks.add(Path.of(job.value(Job.REMARKS_FILE).orElseThrow()));
            return profiled;
        }
        remarks.add(workspace.newFile(".yaml"));
        return profiled.with(Job.REMARKS_FILE, remarks.getLast().toString(), "-opt-record-passes", "sample-profile");
    }

    void report(Diagnostics diagnostics) throws IOException {
        if (remarks.isEmpty()) return;
        if (!optimizes) {
            diagnostics.warn(profile + " changes nothing in an unoptimized build; add -O2");
            return;
        }
        for (Path file : remarks) {
            if (Files.exists(file) && Files.readString(file, ISO_8859_1).contains(APPLIED_REMARK)) return;
        }
        diagnostics.warn("no kernel took up " + profile + ": it has no counts for these functions and lines");
    }
}
