package dev.wavesmith.iree.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.Glob;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.ireeprof.Labels;
import dev.wavesmith.ireeprof.Name;
import java.util.function.LongPredicate;

/**
 * What a report is asked to show.
 *
 * @param filter a pattern for names, with {@code *} and {@code ?}; empty for all
 * @param id the id to show, whose meaning depends on the report; negative for all
 * @param events whether to list each dispatch or counter sample
 */
public record Query(String filter, long id, boolean events) {
    public static final Query ALL = new Query("*", -1, false);

    public boolean hasFilter() {
        return !filter.isEmpty() && !filter.equals("*");
    }

    public boolean hasId() {
        return id >= 0;
    }

    boolean wants(long candidate) {
        return id < 0 || candidate == id;
    }

    /** Names are matched byte by byte, so {@code ?} stands for one byte. */
    boolean wants(Name name) {
        if (!hasFilter()) return true;
        return new Glob(new String(filter.getBytes(UTF_8), ISO_8859_1)).matches(new String(name.bytes(), ISO_8859_1));
    }

    /** Which codes of an enumeration with {@code count} labels match, decided once for each label. */
    LongPredicate wanted(Labels labels, int count) {
        boolean[] wanted = new boolean[count + 1];
        for (int code = 0; code <= count; code++) wanted[code] = wants(labels.name(code));
        return code -> wanted[(int) Math.min(code, count)];
    }

    /** Starts a report's first row. */
    Columns<Boolean> header() {
        return Columns.single().put("filter", Name.of(filter));
    }

    /** Starts the first row of a report that also shows the id. */
    Columns<Boolean> headerWithId() {
        return header().putSigned("id_filter", id).put("_has_id", hasId());
    }
}
