package dev.wavesmith.testkit;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a Perfetto trace with Google's protobuf decoder. */
public final class PerfettoTrace {
    // Field numbers of Trace and TracePacket.
    private static final int PACKET = 1;
    private static final int TIMESTAMP = 8;
    private static final int TRACK_EVENT = 11;
    private static final int TRACK_DESCRIPTOR = 60;
    // TrackDescriptor.
    private static final int UUID = 1;
    private static final int TRACK_NAME = 2;
    // TrackEvent, and the values of its type.
    private static final int ANNOTATIONS = 4;
    private static final int TYPE = 9;
    private static final int TRACK = 11;
    private static final int NAME = 23;
    private static final int BEGIN = 1;
    private static final int END = 2;
    // DebugAnnotation.
    private static final int UINT_VALUE = 3;
    private static final int ANNOTATION_NAME = 10;

    /** {@code numbers} are those of its arguments that are unsigned numbers. */
    public record Slice(String track, int depth, String name, long begin, long length, Map<String, Long> numbers) {}

    private record Open(long time, UnknownFieldSet event) {}

    private PerfettoTrace() {}

    /** The slices in the order of their ends. It fails unless each is on a described track, is closed, and nests. */
    public static List<Slice> slices(byte[] trace) {
        List<Slice> slices = new ArrayList<>();
        Map<Long, String> tracks = new HashMap<>();
        Map<Long, Deque<Open>> open = new HashMap<>();
        Map<Long, Long> latest = new HashMap<>();
        for (UnknownFieldSet packet : messages(parse(ByteString.copyFrom(trace)), PACKET)) {
            for (UnknownFieldSet track : messages(packet, TRACK_DESCRIPTOR)) {
                tracks.put(number(track, UUID), text(track, TRACK_NAME));
            }
            for (UnknownFieldSet event : messages(packet, TRACK_EVENT)) {
                long time = number(packet, TIMESTAMP);
                long track = number(event, TRACK);
                long type = number(event, TYPE);
                String name = tracks.get(track);
                if (name == null) throw new AssertionError("track " + track + " is not described");
                if (type != BEGIN && type != END) continue;
                if (latest.merge(track, time, Math::max) > time)
                    throw new AssertionError(name + " goes back to " + time);
                Deque<Open> stack = open.computeIfAbsent(track, _ -> new ArrayDeque<>());
                if (type == BEGIN) stack.push(new Open(time, event));
                else slices.add(slice(name, stack.pop(), stack.size(), time));
            }
        }
        if (!open.values().stream().allMatch(Deque::isEmpty)) throw new AssertionError("a slice never ends");
        return slices;
    }

    private static Slice slice(String track, Open begin, int depth, long end) {
        Map<String, Long> numbers = new HashMap<>();
        for (UnknownFieldSet argument : messages(begin.event, ANNOTATIONS)) {
            if (argument.hasField(UINT_VALUE))
                numbers.put(text(argument, ANNOTATION_NAME), number(argument, UINT_VALUE));
        }
        return new Slice(track, depth, text(begin.event, NAME), begin.time, end - begin.time, numbers);
    }

    private static long number(UnknownFieldSet message, int field) {
        return message.getField(field).getVarintList().getFirst();
    }

    private static String text(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList().getFirst().toStringUtf8();
    }

    private static List<UnknownFieldSet> messages(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList().stream()
                .map(PerfettoTrace::parse)
                .toList();
    }

    private static UnknownFieldSet parse(ByteString bytes) {
        try {
            return UnknownFieldSet.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new AssertionError(e);
        }
    }
}
