package dev.wavesmith.base;

/** The forms in which every table can be written. */
public enum Format {
    TEXT,
    CSV,
    JSONL
}
