package dev.wavesmith.export;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.capture.Finding;
import dev.wavesmith.capture.Health;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers what is wrong with captures over several passes, to say each thing once. Thread-safe. */
public final class Warnings {
    private final Set<Finding> findings = new LinkedHashSet<>();

    public synchronized void add(Health health) {
        findings.addAll(health.findings());
    }

    public synchronized void report(Diagnostics diagnostics) {
        new Health(List.copyOf(findings)).warnings().forEach(diagnostics::warn);
        findings.clear();
    }
}
