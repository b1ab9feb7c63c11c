package dev.wavesmith.export.sql;

import dev.wavesmith.export.NamedCapture;
import java.util.Arrays;
import java.util.List;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.jspecify.annotations.Nullable;

/** The table function behind every table. Its arguments are the index of a relation and a range of the captures. */
final class ScanFunction implements DuckDBTableFunction<ScanFunction.Request, Scan, Void> {
    static final String NAME = "wavesmith_scan";
    static final String CAPTURE_INDEX = "capture_index";

    record Request(Relation relation, int from, int to) {}

    private final List<Relation> relations;
    private final List<NamedCapture> captures;
    private volatile @Nullable Throwable failure;

    ScanFunction(List<Relation> relations, List<NamedCapture> captures) {
        this.relations = relations;
        this.captures = captures;
    }

    @Override
    public Request bind(DuckDBTableFunctionBindInfo info) {
        Relation relation = relations.get(info.getParameter(0).getInt());
        info.addResultColumn(CAPTURE_INDEX, DuckDBColumnType.BIGINT);
        for (Relation.Attribute attribute : relation.attributes())
            info.addResultColumn(attribute.name(), attribute.type());
        info.setCardinality(relation.estimate(), false);
        return new Request(
                relation, info.getParameter(1).getInt(), info.getParameter(2).getInt());
    }

    @Override
    public Scan init(DuckDBTableFunctionInitInfo info) {
        info.setMaxThreads(1);
        Request request = info.getBindData();
        int[] projection = new int[(int) info.getColumnCount()];
        Arrays.setAll(projection, i -> (int) info.getColumnIndex(i));
        return new Scan(request.relation, captures.subList(request.from, request.to), request.from, projection);
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter out) throws InterruptedException {
        try {
            return info.<Scan>getInitData().next(out);
        } catch (Scan.Failure e) {
            failure = e.getCause();
            throw e;
        }
    }

    /** DuckDB passes on only the text of what a scan threw. This throws the thing itself, if there was one. */
    void rethrowFailure() {
        Throwable cause = failure;
        failure = null;
        if (cause instanceof RuntimeException e) throw e;
        if (cause instanceof Error e) throw e;
    }
}
