package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.ireeprof.Slice;
import java.util.BitSet;
import java.util.HexFormat;

/** {@code cat}: the header of each frame. It shows the sound frames of a damaged bundle before it refuses the rest. */
public final class CatReport {
    private static final Row<Entry> FRAME = Columns.of(Frame.LAYOUT)
            .count("index", Entry::frame)
            .written("_flags", (frame, out) -> out.append(HexFormat.of().toHexDigits(frame.get(Frame.FLAGS))))
            .row("record", """
                    index record_type record_type_value record_length payload_length content_type name session_id
                    stream_id event_id executable_id command_buffer_id physical_device_ordinal queue_ordinal chunk_flags
                    session_status_code=session_status_value session_status
                    """, """
                    [{index}] {record_type} {record_length=} {payload_length=}
                      content_type: {content_type}
                      name: {name}
                      {session_id=} {stream_id=} {event_id=}
                      {executable_id=} {command_buffer_id=}
                      {physical_device_ordinal=} {queue_ordinal=}
                      chunk_flags=0x{_flags} session_status_code={session_status_value} {session_status=}
                    """);

    private CatReport() {}

    public static void print(Report.Request request) {
        Bundle bundle = request.bundle();
        request.out()
                .print(Columns.single()
                        .put("version_minor", bundle.minorVersion())
                        .put("header_length", bundle.headerLength())
                        .row("file", "magic='IRPF' version_major=#1 version_minor header_length flags=#0", """
                        IREE HAL profile bundle
                        version: 1.{version_minor}
                        header_length: {header_length}
                        flags: 0x00000000
                        records:
                        """));
        BitSet all = bundle.frames(Content.values());
        request.out().items(bundle.frameCount(), (from, to, out) -> {
            Cursor frame = bundle.cursor(new Slice(all, from, to - 1, 0, Long.MAX_VALUE));
            while (frame.nextFrame()) out.print(FRAME, frame);
        });
        bundle.verify(request.diagnostics());
    }
}
