package dev.wavesmith.sqtt;

/** The work of giving one trace's records to a sink. */
public interface Decoding {
    /** Decodes to the end. Other threads may call this too, to help; the trace is done when all have returned. */
    void run();

    /** How far it has come. Any thread may ask. */
    long bytesRead();

    /** What the trace held, once it is done. */
    TraceReport report();
}
