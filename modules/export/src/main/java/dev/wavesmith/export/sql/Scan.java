package dev.wavesmith.export.sql;

import dev.wavesmith.base.Table;
import dev.wavesmith.export.NamedCapture;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunctionState;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a table. Decoders push rows and DuckDB pulls them, so a thread fills batches, a few ahead of the query.
 * The first column is the index of the row's capture.
 */
final class Scan implements DuckDBTableFunctionState {
    private static final int BATCHES = 32;

    /** Thrown into the query when the rows cannot be made. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(Throwable cause) {
            super(cause);
        }
    }

    private final Relation relation;
    private final List<NamedCapture> captures;
    private final int first;
    private final int[] projection;
    private final int width;
    private final BlockingQueue<Batch> empty = new LinkedBlockingQueue<>();
    /** One that is not full is the last. */
    private final BlockingQueue<Batch> filled = new ArrayBlockingQueue<>(BATCHES + 1);

    private boolean isStarted;
    private boolean isDone;
    private volatile boolean isClosed;
    private volatile @Nullable Throwable failure;

    /**
     * @param first the index of the first of {@code captures}
     * @param projection the columns that the query reads
     */
    Scan(Relation relation, List<NamedCapture> captures, int first, int[] projection) {
        this.relation = relation;
        this.captures = captures;
        this.first = first;
        this.projection = projection;
        this.width = 1 + relation.attributes().size();
    }

    /** Hands over the next rows, and returns how many; 0 at the end. */
    long next(DuckDBDataChunkWriter out) throws InterruptedException {
        if (isDone) return 0;
        if (!isStarted) Thread.ofPlatform().daemon().start(this::produce);
        isStarted = true;
        Batch batch = filled.take();
        isDone = !batch.isFull();
        Throwable cause = failure;
        if (cause != null) throw new Failure(cause);
        for (int i = 0; i < projection.length; i++) {
            if (projection[i] >= 0 && projection[i] < width) batch.copy(projection[i], out.vector(i));
        }
        int rows = batch.rows();
        empty.add(batch);
        return rows;
    }

    /** A query with a limit ends a scan early. */
    @Override
    public void close() {
        isClosed = true;
        empty.add(new Batch(0));
    }

    private void produce() {
        Rows rows = new Rows();
        try {
            for (int i = 0; i < captures.size(); i++) {
                rows.capture = first + i;
                relation.rows().accept(captures.get(i), rows);
            }
            filled.add(rows.batch);
        } catch (RuntimeException | Error e) {
            failure = e;
            filled.add(new Batch(width));
        }
    }

    private final class Rows extends Table {
        private Batch batch = new Batch(width);
        private int batches = 1;
        private int capture;
        private boolean inRow;

        @Override
        public Table add(long value) {
            cell().add(value);
            return this;
        }

        @Override
        public Table add(String text) {
            cell().add(text);
            return this;
        }

        @Override
        public Table add(double value, int decimals) {
            return add(Double.doubleToRawLongBits(value));
        }

        @Override
        public Table addEmpty() {
            cell().addNull();
            return this;
        }

        /** Only a number above 2^63 comes as digits. BIGINT keeps its bits. */
        @Override
        protected Table addNumeral(String digits) {
            return add(Long.parseUnsignedLong(digits));
        }

        @Override
        public void endRow() {
            inRow = false;
            if (!batch.isFull()) return;
            filled.add(batch);
            batch = nextBatch();
        }

        private Batch cell() {
            if (!inRow) batch.add(capture);
            inRow = true;
            return batch;
        }

        private Batch nextBatch() {
            try {
                Batch next = empty.isEmpty() && batches++ < BATCHES ? new Batch(width) : empty.take();
                if (isClosed) throw new CancellationException();
                next.clear();
                return next;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException(Objects.toString(e.getMessage()));
            }
        }
    }
}
