package dev.wavesmith.ireeprof;

import dev.wavesmith.base.InputException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.IntPredicate;

/** Cuts the chosen frames into slices of about the same size, and cuts long chunks between their records. */
final class Slicer implements Iterator<Slice> {
    private final Bundle bundle;
    private final IntPredicate frames;
    private final long size;
    private final Cursor cursor;
    private int frame;
    private long start;

    Slicer(Bundle bundle, IntPredicate frames, long size) {
        this.bundle = bundle;
        this.frames = frames;
        this.size = size;
        this.cursor = bundle.cursor(frames);
    }

    @Override
    public boolean hasNext() {
        while (frame < bundle.frameCount() && !frames.test(frame)) frame++;
        return frame < bundle.frameCount();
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
        for (frame++; frame < bundle.frameCount() && taken < size; frame++) {
            long length = frames.test(frame) ? bundle.framePosition(frame + 1) - bundle.framePosition(frame) : 0;
            if (length > 2 * size) break;
            taken += length;
        }
        return new Slice(frames, first, frame - 1, from, bundle.framePosition(frame));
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
