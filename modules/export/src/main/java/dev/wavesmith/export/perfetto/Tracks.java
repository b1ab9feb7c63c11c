package dev.wavesmith.export.perfetto;

import dev.wavesmith.perfetto.TraceWriter;
import dev.wavesmith.perfetto.Track;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;

/** A tree of tracks, each of which is described when it is first asked for. */
final class Tracks {
    private static final int PART_BYTES = 1 << 16;

    /** A track. Its children are told apart by their ranks. */
    final class Node {
        final long id = ++count;

        private final Map<Integer, Node> children = new HashMap<>();

        Node group(String name, int rank) {
            return child(name, rank, Track.Kind.GROUP);
        }

        Node child(String name, int rank, Track.Kind kind) {
            return children.computeIfAbsent(rank, _ -> {
                Node child = new Node();
                writer.describe(new Track(child.id, name, id, rank, kind));
                return child;
            });
        }
    }

    final TraceWriter writer = new TraceWriter();

    private final OutputStream out;
    /** Small ids are short in each event, and cannot meet the hashes that a bundle's tracks have. */
    private long count;

    Tracks(OutputStream out) {
        this.out = out;
    }

    Node root(String name) {
        Node root = new Node();
        writer.describe(new Track(root.id, name, 0, 0, Track.Kind.GROUP));
        return root;
    }

    void drainIfFull() {
        if (writer.size() >= PART_BYTES) drain();
    }

    void drain() {
        writer.drainTo(out);
    }
}
