package dev.wavesmith.iree.render;

/**
 * One packet of the trace, before it is encoded. Marks sort by time, then by kind, then by their four keys.
 *
 * @param line the row that it comes from
 * @param detail the index of a counter or a metric in its sample, the line of a command, or a number of bytes
 */
record Mark(long time, Kind kind, long device, long major, long minor, long last, long track, int line, long detail)
        implements Comparable<Mark> {
    /** At one time, slices end before others begin, and instants and counters come after both. */
    enum Kind {
        DISPATCH_END,
        HOST_END,
        DEVICE_END,
        DISPATCH,
        HOST,
        DEVICE,
        CLOCK,
        COMMAND,
        ALLOCATED,
        METRIC,
        PARTIAL_METRICS,
        DIAGNOSTIC,
        DISPATCH_COUNTER,
        MEMORY,
        SUBMITTED,
        READY,
        RANGE_COUNTER
    }

    static Mark onQueue(long time, Kind kind, Tracks.QueueGroup queue, long track, int line, long detail) {
        return new Mark(time, kind, queue.device(), queue.ordinal() + 1, 0, 0, track, line, detail);
    }

    @Override
    public int compareTo(Mark other) {
        if (time != other.time) return Long.compare(time, other.time);
        if (kind != other.kind) return kind.compareTo(other.kind);
        if (device != other.device) return Long.compare(device, other.device);
        if (major != other.major) return Long.compareUnsigned(major, other.major);
        return minor != other.minor ? Long.compareUnsigned(minor, other.minor) : Long.compareUnsigned(last, other.last);
    }
}
