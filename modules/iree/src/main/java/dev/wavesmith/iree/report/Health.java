package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Chunks;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.ireeprof.Labels;
import java.util.List;
import java.util.function.ToLongFunction;

/** The counts of frames that tell whether a bundle is whole. */
final class Health {
    static final String FIRST_FAILURE = """
             ?non_ok_session_end_records first_non_ok_session_id first_non_ok_stream_id first_non_ok_event_id
            first_non_ok_status_code first_non_ok_status /
            """;

    private Health() {}

    static Columns<Boolean> columns(Bundle bundle) {
        Chunks all = bundle.chunks(Content.values());
        Chunks others = bundle.chunks(Content.SESSION_BEGIN, Content.SESSION_END, Content.UNKNOWN_FRAME);
        List<Entry> failed = bundle.failedSessions();
        ToLongFunction<Field> first =
                field -> failed.isEmpty() ? 0 : failed.getFirst().get(field);
        return Columns.single()
                .put("file_records", all.count())
                .put(
                        "session_begin_records",
                        bundle.chunks(Content.SESSION_BEGIN).count())
                .put("chunk_records", all.count() - others.count())
                .put("session_end_records", bundle.chunks(Content.SESSION_END).count())
                .put("unknown_records", bundle.chunks(Content.UNKNOWN_FRAME).count())
                .put("unknown_chunks", bundle.chunks(Content.UNKNOWN_CHUNK).count())
                .put("truncated_chunks", all.truncated())
                .put("dropped_records", all.dropped())
                .put("non_ok_session_end_records", failed.size())
                .put("first_non_ok_session_id", first.applyAsLong(Frame.SESSION))
                .put("first_non_ok_stream_id", first.applyAsLong(Frame.STREAM))
                .put("first_non_ok_event_id", first.applyAsLong(Frame.EVENT))
                .put("first_non_ok_status_code", first.applyAsLong(Frame.STATUS))
                .put("first_non_ok_status", Labels.STATUS.name(first.applyAsLong(Frame.STATUS)));
    }
}
