package dev.wavesmith.analysis.hotspots;

import java.util.List;

/** Spots that have something in common, which {@code name} says. */
public record Group(String name, List<Spot> spots, Cost cost) {}
