package dev.wavesmith.ireeprof;

import dev.wavesmith.base.InputException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Cuts the chosen frames into slices of about the same size, and cuts long chunks between their records. */
final class Slicer implements Iterator<Slice> {
    private final Bundle bundle;
    private final BitSet frames;
    private final long size;
    private final Cursor cursor;
    private int frame;
    private long start;

    Slicer(Bundle bundle, BitSet frames, long size) {
        this.bundle = bundle;
        this.frames = frames;
        this.size = size;
        this.cursor = bundle.cursor(frames);
    }

    @Override
    public boolean hasNext() {
        if (frame >= 0) frame = frames.nextSetBit(frame);
        return frame >= 0;
    }

    @Override
    public Slice next() {
        if (!hasNext()) throw new NoSuchElementException();
        int first = frame;
        long from = Math.max(start, bundle.framePosition(first));
        long frameEnd = bundle.framePosition(first + 1);
        if (frameEnd - from > 2 * size) {
            start = boundary(new Slice(frames, first, first, from, frameEnd));
            if (start == frameEnd) frame++;
            return new Slice(frames, first, first, from, start);
        }
        long taken = frameEnd - from;
        int last = first;
        for (frame++; taken < size && hasNext(); last = frame++) {
            long length = bundle.framePosition(frame + 1) - bundle.framePosition(frame);
            if (length > 2 * size) break;
            taken += length;
        }
        return new Slice(frames, first, last, from, bundle.framePosition(last + 1));
    }

    private long boundary(Slice rest) {
        try {
            for (cursor.over(rest); cursor.next(); ) {
                if (cursor.position() - rest.start() >= size) return cursor.position();
            }
            return rest.end();
        } catch (InputException damage) {
            // The slice's reader will meet it again, after the records before it.
            return rest.end();
        }
    }
}
