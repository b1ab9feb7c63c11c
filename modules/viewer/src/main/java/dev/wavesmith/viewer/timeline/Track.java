package dev.wavesmith.viewer.timeline;

/** One row of a timeline. */
public interface Track {
    Slice slice(Window window);
}
