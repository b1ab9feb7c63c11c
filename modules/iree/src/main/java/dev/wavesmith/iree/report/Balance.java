package dev.wavesmith.iree.report;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.iree.row.Columns;
import java.util.function.Function;

/** Blocks of memory that were opened and closed. A close is partial if the capture did not see all of it opened. */
final class Balance {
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

    /** Unlike {@link Columns#part}, this gives each column its own code, which millions of rows repay. */
    static <T> void addColumns(Columns<T> columns, String prefix, Function<T, Balance> balance) {
        columns.count(prefix + "current_count", row -> balance.apply(row).count)
                .count(prefix + "high_water_count", row -> balance.apply(row).peakCount)
                .count(prefix + "total_open_count", row -> balance.apply(row).opens)
                .count(prefix + "total_close_count", row -> balance.apply(row).closes)
                .count(prefix + "partial_close_count", row -> balance.apply(row).partialCloses)
                .count(prefix + "current_bytes", row -> balance.apply(row).bytes)
                .count(prefix + "high_water_bytes", row -> balance.apply(row).peakBytes)
                .count(prefix + "total_open_bytes", row -> balance.apply(row).openedBytes)
                .count(prefix + "total_close_bytes", row -> balance.apply(row).closedBytes)
                .count(prefix + "partial_close_bytes", row -> balance.apply(row).partialBytes);
    }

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
