package dev.wavesmith.llvmir;

/** The offsets at which a statement starts and ends. */
record Span(int start, int end) {
    boolean holds(int offset) {
        return offset >= start && offset < end;
    }
}
