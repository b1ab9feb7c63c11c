package dev.wavesmith.perfetto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Encodes packets in memory until they are drained. Times are in nanoseconds and not negative. Fields are written in
 * the order of their numbers, as protobuf's own encoders write them. One thread uses it at a time.
 */
public final class TraceWriter {
    /** Perfetto wants a sequence id on each event. Any will do, since no packet depends on the one before. */
    private static final int SEQUENCE = 1001;

    // Field numbers of perfetto_trace.proto: Trace and TracePacket.
    private static final int PACKET = 1;
    private static final int TIMESTAMP = 8;
    private static final int SEQUENCE_ID = 10;
    private static final int TRACK_EVENT = 11;
    private static final int TRACK_DESCRIPTOR = 60;
    // TrackDescriptor.
    private static final int UUID = 1;
    private static final int TRACK_NAME = 2;
    private static final int PARENT_UUID = 5;
    private static final int COUNTER_DESCRIPTOR = 8;
    private static final int CHILD_ORDERING = 11;
    private static final int SIBLING_ORDER_RANK = 12;
    private static final int EXPLICIT_ORDER = 3;
    // TrackEvent, and the values of its type.
    private static final int ANNOTATIONS = 4;
    private static final int TYPE = 9;
    private static final int TRACK_UUID = 11;
    private static final int EVENT_NAME = 23;
    private static final int COUNTER_VALUE = 30;
    private static final int DOUBLE_COUNTER_VALUE = 44;
    private static final int FLOW_IDS = 47;
    private static final int SLICE_BEGIN = 1;
    private static final int SLICE_END = 2;
    private static final int INSTANT = 3;
    private static final int COUNTER = 4;
    // DebugAnnotation.
    private static final int BOOL_VALUE = 2;
    private static final int UINT_VALUE = 3;
    private static final int INT_VALUE = 4;
    private static final int DOUBLE_VALUE = 5;
    private static final int STRING_VALUE = 6;
    private static final int ANNOTATION_NAME = 10;

    private final Proto trace = new Proto();
    private final Proto packet = new Proto();
    private final Proto body = new Proto();
    private final Proto annotation = new Proto();
    private final Proto flows = new Proto();

    public void describe(Track track) {
        body.varint(UUID, track.id()).string(TRACK_NAME, track.name());
        if (track.parent() != 0) body.varint(PARENT_UUID, track.parent());
        if (track.kind() == Track.Kind.COUNTER) body.string(COUNTER_DESCRIPTOR, "");
        if (track.kind() == Track.Kind.GROUP) body.varint(CHILD_ORDERING, EXPLICIT_ORDER);
        body.varint(SIBLING_ORDER_RANK, track.rank());
        trace.take(PACKET, packet.take(TRACK_DESCRIPTOR, body));
    }

    /** Adds a value to the next event. The name is given in UTF-8 here and below, so that it is encoded only once. */
    public TraceWriter annotate(byte[] name, long value) {
        annotation.varint(value < 0 ? INT_VALUE : UINT_VALUE, value);
        return named(name);
    }

    public TraceWriter annotateUnsigned(byte[] name, long value) {
        annotation.varint(UINT_VALUE, value);
        return named(name);
    }

    public TraceWriter annotate(byte[] name, boolean value) {
        annotation.varint(BOOL_VALUE, value ? 1 : 0);
        return named(name);
    }

    public TraceWriter annotateDouble(byte[] name, double value) {
        annotation.fixed64(DOUBLE_VALUE, Double.doubleToRawLongBits(value));
        return named(name);
    }

    public TraceWriter annotate(byte[] name, byte[] utf8, int from, int length) {
        annotation.bytes(STRING_VALUE, utf8, from, length);
        return named(name);
    }

    public TraceWriter annotate(String name, long value) {
        return annotate(name.getBytes(UTF_8), value);
    }

    public TraceWriter annotate(String name, String text) {
        annotation.string(STRING_VALUE, text);
        return named(name.getBytes(UTF_8));
    }

    /** The annotations that the next event has so far, encoded. */
    public byte[] annotations() {
        return body.toArray();
    }

    /** Adds what {@link #annotations()} gave for an earlier event. */
    public void annotations(byte[] encoded) {
        body.put(encoded, encoded.length);
    }

    /** Puts the next event on a flow. Perfetto draws arrows between the events of a flow, in the order of time. */
    public TraceWriter flow(long id) {
        flows.fixed64(FLOW_IDS, id);
        return this;
    }

    public void begin(long time, long track, String name) {
        finish(time, event(SLICE_BEGIN, track).string(EVENT_NAME, name));
    }

    /** Ends the innermost slice that is open on the track. */
    public void end(long time, long track) {
        finish(time, event(SLICE_END, track));
    }

    public void instant(long time, long track, String name) {
        finish(time, event(INSTANT, track).string(EVENT_NAME, name));
    }

    public void counter(long time, long track, long value) {
        finish(time, event(COUNTER, track).varint(COUNTER_VALUE, value));
    }

    public void doubleCounter(long time, long track, double value) {
        finish(time, event(COUNTER, track).fixed64(DOUBLE_COUNTER_VALUE, Double.doubleToRawLongBits(value)));
    }

    /** The number of bytes that have not been drained. */
    public int size() {
        return trace.size();
    }

    public void drainTo(OutputStream out) {
        try {
            trace.drainTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private TraceWriter named(byte[] name) {
        body.take(ANNOTATIONS, annotation.bytes(ANNOTATION_NAME, name, 0, name.length));
        return this;
    }

    private Proto event(int type, long track) {
        return body.varint(TYPE, type).varint(TRACK_UUID, track);
    }

    private void finish(long time, Proto event) {
        packet.varint(TIMESTAMP, time).varint(SEQUENCE_ID, SEQUENCE).take(TRACK_EVENT, event.take(flows));
        trace.take(PACKET, packet);
    }
}
