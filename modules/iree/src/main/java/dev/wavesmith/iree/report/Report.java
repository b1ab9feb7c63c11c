package dev.wavesmith.iree.report;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.ireeprof.Bundle;
import java.io.OutputStream;

/** One command's work. */
@FunctionalInterface
public interface Report {
    void print(Request request);

    /** Prints the report on all cores. If bad input ends it, what came before is still written. */
    default void print(Bundle bundle, Query query, boolean json, OutputStream out, Diagnostics diagnostics) {
        TextBuffer buffer = new TextBuffer(out);
        int threads = Runtime.getRuntime().availableProcessors();
        try {
            print(new Request(bundle, query, new Printer(buffer, json, threads), diagnostics));
        } finally {
            buffer.flush();
        }
    }

    /** All that a report works with. */
    record Request(Bundle bundle, Query query, Printer out, Diagnostics diagnostics) {
        /**
         * Says why a report is empty.
         *
         * @param total how many of {@code things} the bundle has
         * @param matched how many of them the query chose
         * @param mode the IREE profiling mode that records them
         */
        void explainIfEmpty(long total, long matched, String things, String mode) {
            if (total == 0) {
                diagnostics.warn(bundle.name() + " has no " + things + "; they are recorded with " + mode);
            } else if (matched == 0 && (query.hasFilter() || query.hasId())) {
                String hint = query.hasFilter() ? "; a filter must match a whole name, as '*matmul*' does" : "";
                diagnostics.warn("none of the " + Texts.grouped(total) + " " + things + " matches" + hint);
            }
        }
    }
}
