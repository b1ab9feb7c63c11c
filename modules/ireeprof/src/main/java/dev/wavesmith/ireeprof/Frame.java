package dev.wavesmith.ireeprof;

/** The header of each frame. The content type, the name and the payload follow it. */
public interface Frame {
    long SESSION_BEGIN = 1;
    long CHUNK = 2;
    long SESSION_END = 3;

    Layout LAYOUT = Layout.ofFrame();
    Field LENGTH = LAYOUT.u64("record_length");
    Field PAYLOAD_LENGTH = LAYOUT.u64("payload_length");
    Field SESSION = LAYOUT.u64("session_id");
    Field STREAM = LAYOUT.u64("stream_id");
    Field EVENT = LAYOUT.u64("event_id");
    Field EXECUTABLE = LAYOUT.u64("executable_id");
    Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
    Field HEADER_LENGTH = LAYOUT.u32("header_length");
    Field CONTENT_TYPE = LAYOUT.text("content_type");
    Field NAME = LAYOUT.text("name");
    Field DEVICE = LAYOUT.u32("physical_device_ordinal");
    Field QUEUE = LAYOUT.u32("queue_ordinal");
    Field FLAGS = LAYOUT.u64("chunk_flags");
    Field TRUNCATED = LAYOUT.flag("truncated", FLAGS, 0);
    Field DROPPED = LAYOUT.u64("dropped_records");
    Field STATUS = LAYOUT.code("session_status", Labels.STATUS);
    Field TYPE = LAYOUT.code("record_type", Short.SIZE, new Labels("unknown session_begin chunk session_end"));
    Field RESERVED = LAYOUT.u16("reserved");

    int SIZE = LAYOUT.size();
    int WORDS = SIZE / Long.BYTES;
}
