package dev.wavesmith.iree.insight;

/**
 * Something worth acting on.
 *
 * @param bound the most that mending it could save, in {@code unit}
 * @param from the start of its worst instance on the device's {@link Axis}, or for memory on the host's
 */
public record Finding(
        long device, String title, String evidence, String nextStep, long bound, Unit unit, long from, long to) {}
