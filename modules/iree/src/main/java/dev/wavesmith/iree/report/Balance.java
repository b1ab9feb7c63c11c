package dev.wavesmith.iree.report;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.iree.row.Columns;

/** Blocks of memory that were opened and closed. A close is partial if the capture did not see all of it opened. */
final class Balance {
    static final Columns<Balance> COLUMNS = new Columns<Balance>()
            .count("current_count", b -> b.count)
            .count("high_water_count", b -> b.peakCount)
            .count("total_open_count", b -> b.opens)
            .count("total_close_count", b -> b.closes)
            .count("partial_close_count", b -> b.partialCloses)
            .count("current_bytes", b -> b.bytes)
            .count("high_water_bytes", b -> b.peakBytes)
            .count("total_open_bytes", b -> b.openedBytes)
            .count("total_close_bytes", b -> b.closedBytes)
            .count("partial_close_bytes", b -> b.partialBytes);

    long count;
    long bytes;
    long peakBytes;
    long partialCloses;
    private long peakCount;
    private long opens;
    private long closes;
    private long openedBytes;
    private long closedBytes;
    private long partialBytes;

    /** The text for the columns of a balance whose names start with {@code prefix}. */
    static String text(String prefix) {
        return "open_at_end={@current_count} peak_open={@high_water_count}".replace("@", prefix) + bytesText(prefix);
    }

    static String bytesText(String prefix) {
        return """
                 current_bytes={@current_bytes} high_water_bytes={@high_water_bytes} opened_bytes={@total_open_bytes} \
                closed_bytes={@total_close_bytes} partial_closes={@partial_close_count} \
                partial_close_bytes={@partial_close_bytes}""".replace("@", prefix);
    }

    boolean isOpen() {
        return count != 0 || bytes != 0;
    }

    void open(long length) {
        opens++;
        openedBytes = Unsigned.add(openedBytes, length);
        bytes += length;
        peakCount = Math.max(peakCount, ++count);
        peakBytes = Unsigned.max(peakBytes, bytes);
    }

    void close(long length) {
        closes++;
        closedBytes = Unsigned.add(closedBytes, length);
        long known = Unsigned.min(length, bytes);
        if (count == 0 || known != length) partialCloses++;
        partialBytes += length - known;
        bytes -= known;
        if (count != 0) count--;
    }
}
