package dev.wavesmith.export.sql;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.export.NamedCapture;
import dev.wavesmith.export.sql.Relation.Origin;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.CounterSample;
import dev.wavesmith.ireeprof.Events.MetricSample;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Metadata.CounterRecord;
import dev.wavesmith.ireeprof.Metadata.MetricRecord;
import dev.wavesmith.ireeprof.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The tables of IREE's bundles: one for each kind of record, with its layout's fields, and the samples' values. */
final class BundleTables {
    private BundleTables() {}

    static List<Relation> all() {
        List<Relation> all = new ArrayList<>();
        for (Content content : Content.values()) {
            if (content.hasRecords()) all.add(records(content));
        }
        all.add(Relation.of(
                "counter_values",
                Origin.BUNDLE,
                "sample_id name$ instance value",
                ofBundle(BundleTables::counterValues)));
        all.add(Relation.of(
                "device_metric_values",
                Origin.BUNDLE,
                "sample_id name$ unit$ value~",
                ofBundle(BundleTables::metricValues)));
        return all;
    }

    private static BiConsumer<NamedCapture, Table> ofBundle(BiConsumer<Bundle, Table> rows) {
        return (capture, table) -> {
            Bundle bundle = capture.bundle();
            if (bundle != null) rows.accept(bundle, table);
        };
    }

    private static Relation records(Content content) {
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Field field : content.layout().fields()) {
            boolean isText = field.type() == Field.Type.CODE || field.type() == Field.Type.TEXT;
            for (int i = 0; i < field.count(); i++) {
                fields.add(field.count() == 1 ? field : field.element(i));
                columns.add(new Column(field.count() == 1 ? field.name() : field.name() + "_" + i, !isText));
            }
        }
        Span span = Span.of(content);
        if (span != null) columns.add(Column.number("duration_ns"));
        if (span != null && span.function() != null) columns.add(Column.text("function"));
        return new Relation(
                content.label(),
                Origin.BUNDLE,
                columns.stream().map(Relation.Attribute::of).toList(),
                ofBundle((bundle, table) -> {
                    if (!bundle.has(content)) return;
                    Catalog catalog = Catalog.readNamesAndClocks(bundle);
                    Map<Long, Clock> clocks = new HashMap<>();
                    for (Cursor record = bundle.cursor(content); record.next(); table.endRow()) {
                        for (Field field : fields) add(record, field, table);
                        if (span != null) addSpan(record, span, catalog, clocks, table);
                    }
                }));
    }

    private static void add(Entry record, Field field, Table table) {
        long value = record.get(field);
        switch (field.type()) {
            case CODE -> table.add(field.label(value).toString());
            case TEXT -> table.add(record.text(field).toString());
            case FLAG, SIGNED -> table.add(value);
            case UNSIGNED -> {
                if (field.bits() == Integer.SIZE && value == Field.NONE) table.addEmpty();
                else table.add(value);
            }
        }
    }

    private static void addSpan(Entry event, Span span, Catalog catalog, Map<Long, Clock> clocks, Table table) {
        Clock clock = span.onDevice()
                ? clocks.computeIfAbsent(
                        span.device(event),
                        device -> catalog.clockSamples(device).bestClock())
                : Clock.HOST;
        long nanos = span.isValid(event) ? clock.nanos(span.duration(event)) : Clock.NO_TIME;
        if (nanos == Clock.NO_TIME) table.addEmpty();
        else table.add(nanos);
        if (span.function() == null) return;
        if (catalog.functionName(span.executable(event), span.function(event)) == null) table.addEmpty();
        else table.add(catalog.key(span, event).toString());
    }

    private static void counterValues(Bundle bundle, Table table) {
        Map<Long, List<Entry>> bySet = bundle.entries(Content.COUNTERS).stream()
                .collect(Collectors.groupingBy(counter -> counter.get(CounterRecord.SET)));
        for (Cursor sample = bundle.cursor(Content.COUNTER_SAMPLES); sample.next(); ) {
            for (Entry counter : bySet.getOrDefault(sample.get(CounterSample.SET), List.of())) {
                long first = counter.get(CounterRecord.VALUE_OFFSET);
                long count = counter.get(CounterRecord.VALUE_COUNT);
                if (first + count > sample.get(CounterSample.VALUE_COUNT)) {
                    throw bundle.error("is damaged: the sample at byte " + sample.position() + " lacks some counters");
                }
                String name = counter.text(CounterRecord.NAME).toString();
                for (int i = 0; i < count; i++) {
                    table.add(sample.get(CounterSample.SAMPLE)).add(name).add(i);
                    table.add(sample.tailWord((int) first + i)).endRow();
                }
            }
        }
    }

    private static void metricValues(Bundle bundle, Table table) {
        if (!bundle.has(Content.DEVICE_METRIC_SAMPLES)) return;
        Catalog catalog = Catalog.read(bundle);
        for (Cursor sample = bundle.cursor(Content.DEVICE_METRIC_SAMPLES); sample.next(); ) {
            for (int i = 0; i < sample.get(MetricSample.VALUE_COUNT); i++) {
                Entry metric = catalog.metric(sample, i);
                long bits = MetricSample.bits(sample, i);
                double value = switch ((int) metric.get(MetricRecord.VALUE_KIND)) {
                    case MetricRecord.SIGNED -> (double) bits;
                    case MetricRecord.DOUBLE -> Double.longBitsToDouble(bits);
                    default -> Unsigned.toDouble(bits);
                };
                table.add(sample.get(MetricSample.SAMPLE))
                        .add(metric.text(MetricRecord.NAME).toString());
                table.add(metric.label(MetricRecord.UNIT).toString())
                        .add(value, Scan.ALL_DECIMALS)
                        .endRow();
            }
        }
    }
}
