package dev.wavesmith.export.sql;

import dev.wavesmith.export.NamedCapture;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.jspecify.annotations.Nullable;

/** The table function behind every table. Its arguments are the index of a relation and a range of the captures. */
final class ScanFunction implements DuckDBTableFunction<ScanFunction.Request, Scan, Void> {
    static final String NAME = "wavesmith_scan";

    record Request(int relation, int from, int to) {
        /** The relation's own columns, from here. */
        String select() {
            return "* EXCLUDE (" + Relation.CAPTURE_INDEX + ") FROM " + NAME + "(" + relation + ", " + from + ", " + to
                    + ")";
        }
    }

    private final List<Relation> relations;
    private final List<NamedCapture> captures;
    private final Map<Request, Scan> fedByCaller = new ConcurrentHashMap<>();
    private volatile @Nullable Throwable failure;

    ScanFunction(List<Relation> relations, List<NamedCapture> captures) {
        this.relations = relations;
        this.captures = captures;
    }

    /** A scan that the caller fills, for the next query that runs {@link Request#select} as it is. */
    Scan feed(Request request) {
        Relation relation = relations.get(request.relation);
        int[] all = new int[relation.attributes().size()];
        Arrays.setAll(all, i -> i);
        Scan scan = new Scan(relation, all);
        fedByCaller.put(request, scan);
        return scan;
    }

    @Override
    public Request bind(DuckDBTableFunctionBindInfo info) {
        Request request = new Request(
                info.getParameter(0).getInt(),
                info.getParameter(1).getInt(),
                info.getParameter(2).getInt());
        Relation relation = relations.get(request.relation);
        for (Relation.Attribute column : relation.withCaptureIndex())
            info.addResultColumn(column.name(), column.type());
        info.setCardinality(relation.estimate(), false);
        return request;
    }

    @Override
    public Scan init(DuckDBTableFunctionInitInfo info) {
        info.setMaxThreads(1);
        Request request = info.getBindData();
        Scan fed = fedByCaller.remove(request);
        if (fed != null) return fed;
        int[] projection = new int[(int) info.getColumnCount()];
        Arrays.setAll(projection, i -> (int) info.getColumnIndex(i));
        Scan scan = new Scan(relations.get(request.relation), projection);
        Thread.ofPlatform().daemon().start(() -> fill(scan, request));
        return scan;
    }

    private void fill(Scan scan, Request request) {
        try {
            for (int i = request.from; i < request.to; i++) {
                relations.get(request.relation).rows().accept(captures.get(i), scan.ofCapture(i));
            }
            scan.finish();
        } catch (RuntimeException | Error e) {
            scan.fail(e);
        }
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter out) {
        Scan scan = info.getInitData();
        try {
            return scan.next(out);
        } catch (CancellationException e) {
            failure = scan.failure();
            throw e;
        }
    }

    /** DuckDB passes on only the text of what a scan threw. This throws the thing itself, if there was one. */
    void rethrowFailure() {
        Throwable cause = failure;
        failure = null;
        if (cause instanceof RuntimeException e && !(e instanceof CancellationException)) throw e;
        if (cause instanceof Error e) throw e;
    }
}
