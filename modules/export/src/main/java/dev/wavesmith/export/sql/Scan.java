package dev.wavesmith.export.sql;

import dev.wavesmith.base.Table;
import dev.wavesmith.export.sql.Relation.Attribute;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunctionState;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a table. Decoders push rows and DuckDB pulls them, so one thread adds rows and ends with {@link #finish}
 * or {@link #fail}, while another takes them in batches. The first stays at most a few batches ahead.
 */
final class Scan extends Table implements DuckDBTableFunctionState {
    /** A real number is kept whole, whatever a report would round it to. */
    static final int ALL_DECIMALS = 17;

    private static final int BATCHES = 16;

    private final List<Attribute> columns;
    private final BitSet isRead = new BitSet();
    private final int[] projection;
    private final BlockingQueue<Batch> empty = new LinkedBlockingQueue<>();
    /** One that is not full is the last. */
    private final BlockingQueue<Batch> filled = new LinkedBlockingQueue<>();

    private volatile boolean isClosed;
    private volatile @Nullable Throwable failure;
    private boolean isDone;

    // The adding thread's own.
    private Batch batch;
    private int batches = 1;
    private int column;
    private int capture;

    /** @param projection the indices of the columns that the query reads, where that of the capture comes last */
    Scan(Relation relation, int[] projection) {
        this.columns = relation.withCaptureIndex();
        this.projection = projection;
        for (int read : projection) {
            if (isColumn(read)) isRead.set(read);
        }
        this.batch = new Batch(columns, isRead);
    }

    /** Says whose rows follow. */
    Scan ofCapture(int index) {
        capture = index;
        return this;
    }

    @Override
    public Table add(long value) {
        batch.numbers[column++][batch.rows] = value;
        return this;
    }

    @Override
    public Table add(String text) {
        batch.texts[column++][batch.rows] = text;
        return this;
    }

    @Override
    public Table add(double value, int decimals) {
        return add(Double.doubleToRawLongBits(value));
    }

    @Override
    public Table addEmpty() {
        batch.setNull(column++);
        return this;
    }

    /** Only a number of 2^63 or more comes as digits. BIGINT keeps its bits. */
    @Override
    protected Table addNumeral(String digits) {
        return add(Long.parseUnsignedLong(digits));
    }

    /** Throws a {@link CancellationException} if the query wants no more. */
    @Override
    public void endRow() {
        add(capture);
        column = 0;
        if (++batch.rows < Batch.ROWS) return;
        filled.add(batch);
        if (empty.isEmpty() && batches < BATCHES) {
            batches++;
            empty.add(new Batch(columns, isRead));
        }
        batch = take(empty);
        if (isClosed) throw new CancellationException();
        batch.clear();
    }

    void finish() {
        filled.add(batch);
    }

    void fail(Throwable cause) {
        failure = cause;
        filled.add(new Batch(List.of(), isRead));
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    /** Hands over the next rows, and returns how many; 0 at the end. */
    long next(DuckDBDataChunkWriter out) {
        if (isDone) return 0;
        Batch next = take(filled);
        if (failure != null) throw new CancellationException();
        int rows = next.rows;
        isDone = rows < Batch.ROWS;
        for (int i = 0; i < projection.length; i++) {
            if (isColumn(projection[i])) next.copy(projection[i], out.vector(i));
        }
        empty.add(next);
        return rows;
    }

    /** A query with a limit ends a scan early. */
    @Override
    public void close() {
        isClosed = true;
        empty.add(new Batch(List.of(), isRead));
    }

    /** A query that only counts rows asks for a column that does not exist. */
    private boolean isColumn(int index) {
        return index >= 0 && index < columns.size();
    }

    private static Batch take(BlockingQueue<Batch> queue) {
        try {
            return queue.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException(e.toString());
        }
    }
}
