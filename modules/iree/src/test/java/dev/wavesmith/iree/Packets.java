package dev.wavesmith.iree;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a Perfetto trace with Google's protobuf decoder. */
final class Packets {
    private static final int PACKET = 1;
    private static final int TIMESTAMP = 8;
    private static final int TRACK_EVENT = 11;
    private static final int TYPE = 9;
    private static final int TRACK = 11;
    private static final int BEGIN = 1;
    private static final int END = 2;

    private Packets() {}

    /** The length of each slice, in the order of their ends. */
    static List<Long> sliceLengths(byte[] trace) {
        List<Long> lengths = new ArrayList<>();
        Map<Long, Long> starts = new HashMap<>();
        for (UnknownFieldSet packet : messages(parse(ByteString.copyFrom(trace)), PACKET)) {
            for (UnknownFieldSet event : messages(packet, TRACK_EVENT)) {
                long time = number(packet, TIMESTAMP);
                if (number(event, TYPE) == BEGIN) starts.put(number(event, TRACK), time);
                if (number(event, TYPE) == END) lengths.add(time - starts.remove(number(event, TRACK)));
            }
        }
        return lengths;
    }

    private static long number(UnknownFieldSet message, int field) {
        return message.getField(field).getVarintList().getFirst();
    }

    private static List<UnknownFieldSet> messages(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList().stream()
                .map(Packets::parse)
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
