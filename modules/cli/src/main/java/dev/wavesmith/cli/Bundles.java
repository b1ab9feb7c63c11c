package dev.wavesmith.cli;

import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.capture.source.BundleTraces;
import dev.wavesmith.iree.insight.BundleDiff;
import dev.wavesmith.iree.insight.BundleProfile;
import dev.wavesmith.ireeprof.Bundle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The IREE profiles among a command's captures.
 *
 * @param traced the paths that may hold thread traces: all but the profiles without any
 */
record Bundles(List<BundleProfile> profiles, List<Path> traced) {
    /** Takes all paths for traces. */
    static Bundles none(List<Path> paths) {
        return new Bundles(List.of(), paths);
    }

    /** Profiles are compared as such only if both paths are profiles. */
    static Bundles pair(List<Path> paths, Glob functions) {
        return paths.stream().allMatch(Bundle::matches) ? among(paths, functions) : none(paths);
    }

    static Bundles among(List<Path> paths, Glob functions) {
        List<BundleProfile> profiles = new ArrayList<>();
        List<Path> traced = new ArrayList<>();
        for (Path path : paths) {
            BundleProfile profile = Bundle.matches(path) ? BundleProfile.open(path, functions) : null;
            if (profile != null) profiles.add(profile);
            if (profile == null || BundleTraces.isAnyIn(profile.bundle())) traced.add(path);
        }
        Bundles bundles = new Bundles(profiles, traced);
        if (traced.isEmpty() && !functions.isAll() && !bundles.hasFunctions()) {
            throw new InputException("no function matches '" + functions.pattern()
                    + "'; a pattern must match a whole name, as '*matmul*' does");
        }
        return bundles;
    }

    Optional<BundleDiff> diff() {
        return profiles.isEmpty()
                ? Optional.empty()
                : Optional.of(new BundleDiff(profiles.getFirst(), profiles.getLast()));
    }

    /** Traces that cannot be used, or of which none is of the chosen kernel, do not hold up a report on functions. */
    <T> Optional<T> ofTraces(Supplier<T> analysis, Terminal terminal) {
        try {
            return Optional.of(analysis.get());
        } catch (InputException e) {
            if (!hasFunctions() || traced.size() > profiles.size()) throw e;
            terminal.warn("the thread traces are left out: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Parts the text on the traces from that on the profiles. */
    TextBuffer afterProfiles(TextBuffer out) {
        return profiles.isEmpty() ? out : out.line("\nThe thread traces:");
    }

    private boolean hasFunctions() {
        return profiles.stream()
                .flatMap(profile -> profile.devices().stream())
                .anyMatch(device -> !device.functions().isEmpty());
    }
}
