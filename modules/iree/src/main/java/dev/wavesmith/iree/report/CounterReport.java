package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.iree.report.Counters.Counter;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.CounterSample;
import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.ireeprof.Metadata.CounterRecord;
import dev.wavesmith.ireeprof.Metadata.CounterSetRecord;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** {@code counter}: the hardware counters, summed for each function, command buffer and queue. */
public final class CounterReport {
    private static final String COUNTER_JSON = " counter_set_id counter_set counter_ordinal counter block unit ";

    private static final Columns<Counter> COUNTER = new Columns<Counter>()
            .text("counter_set", Counter::set)
            .count("counter_ordinal", c -> c.record().get(CounterRecord.COUNTER))
            .text("counter", Counter::name)
            .text("block", Counter::block)
            .text("unit", c -> c.record().label(CounterRecord.UNIT));

    /** What the samples of one set share when they are of the same function, command buffer, queue and scope. */
    private static final class Site {
        final Entry first;
        final Name key;
        final Group[] groups;
        long samples;
        long firstSample;
        long lastSample;

        Site(Entry first, Name key, List<Counter> counters) {
            this.first = first;
            this.key = key;
            this.groups = new Group[counters.size()];
            for (int i = 0; i < groups.length; i++) groups[i] = new Group(this, counters.get(i));
        }
    }

    /** One counter's values at one site. */
    private static final class Group {
        final Site site;
        final Counter counter;
        final Spread spread = new Spread();
        double min = Double.MAX_VALUE;
        double max;
        double sum;

        Group(Site site, Counter counter) {
            this.site = site;
            this.counter = counter;
        }

        void add(double value) {
            if (value < min) min = value;
            if (value > max) max = value;
            sum += value;
            spread.add(value);
        }
    }

    /** One counter's value in the sample at a cursor. */
    private record Reading(Entry sample, Name key, Counter counter) {}

    private final Report.Request request;
    private final Counters counters;
    private final KeyTable origins = new KeyTable(0);
    private final Groups<Site> sites = new Groups<>();
    private final List<Group> groups = new ArrayList<>();
    private long total;
    private long matched;
    private long truncated;

    private CounterReport(Report.Request request) {
        this.request = request;
        this.counters = new Counters(Catalog.read(request.bundle()), request.query());
    }

    public static void print(Report.Request request) {
        CounterReport report = new CounterReport(request);
        if (request.query().events()) report.printSamples();
        request.bundle().scan(report::addChunk, Content.COUNTER_SAMPLES);
        report.printSummary();
        report.printCounters();
        request.out().heading("groups:");
        request.out().printAll(groupRow(), report.groups);
        request.explainIfEmpty(report.total, report.matched, "counter samples", "--device_profiling_mode=counters");
    }

    private void addChunk(Cursor sample) {
        for (; sample.nextRecord(); total++) {
            Site site = site(sample);
            if (site.groups.length == 0 || !counters.wantsId(sample)) continue;
            matched++;
            if (sample.is(Frame.TRUNCATED)) truncated++;
            if (site.samples++ == 0) Collections.addAll(groups, site.groups);
            site.lastSample = sample.get(CounterSample.SAMPLE);
            if (site.firstSample == 0) site.firstSample = site.lastSample;
            for (Group group : site.groups) group.add(Counters.value(group.counter, sample));
        }
    }

    private Site site(Entry sample) {
        Span span = Span.COUNTER;
        long shape = KeyTable.pair(sample.get(CounterSample.SCOPE), sample.get(CounterSample.VALUE_COUNT));
        int origin =
                origins.add(sample.get(CounterSample.SET), span.deviceAndQueue(sample), span.stream(sample), shape);
        Site site = sites.get(span.function(sample), span.executable(sample), span.commandBuffer(sample), origin);
        if (site != null) return site;
        Name key = counters.key(sample);
        site = new Site(sample.snapshot(), key, counters.chosen(sample, key));
        return sites.put(span.function(sample), span.executable(sample), span.commandBuffer(sample), origin, site);
    }

    private void printSamples() {
        Row<Reading> row = new Columns<Reading>()
                .stored(CounterSample.LAYOUT, Reading::sample)
                .part("", COUNTER, Reading::counter)
                .text("key", Reading::key)
                .count("duration_ticks", r -> Span.COUNTER.duration(r.sample()))
                .flag("valid", r -> Span.COUNTER.isValid(r.sample()))
                .decimal("value", r -> Counters.value(r.counter(), r.sample()))
                .written(
                        "values",
                        (r, out) -> RecordColumns.appendValues(
                                out,
                                r.sample(),
                                r.counter().first(),
                                r.counter().count()))
                .row(
                        "counter_sample",
                        "sample_id" + COUNTER_JSON + "scope scope_value dispatch_event_id" + Event.COMMAND + "key"
                                + Event.QUEUE + RecordColumns.SAMPLE_TICKS + "value values",
                        "");
        request.out().records(request.bundle(), request.bundle().frames(Content.COUNTER_SAMPLES), (sample, out) -> {
            while (sample.next()) {
                Name key = counters.key(sample);
                List<Counter> chosen = counters.chosen(sample, key);
                if (!counters.wantsId(sample)) continue;
                for (Counter counter : chosen) out.print(row, new Reading(sample, key, counter));
            }
        });
    }

    private void printSummary() {
        request.out()
                .print(request.query()
                        .headerWithId()
                        .put("mode", Name.of(request.query().events() ? "samples" : "aggregate"))
                        .put("total_samples", total)
                        .put("matched_samples", matched)
                        .put("truncated_matched_samples", truncated)
                        .put("counter_sets", counters.sets().size())
                        .put("counters", counters.all().size())
                        .put("aggregate_groups", groups.size())
                        .row("counter_summary", """
                        IREE HAL profile counter summary
                        filter: {filter}
                        {?_has_id}id_filter: {id_filter}
                        {/}samples: total={total_samples} matched={matched_samples} \
                        truncated_matched={truncated_matched_samples} {counter_sets=} {counters=} groups={aggregate_groups}
                        """));
    }

    private void printCounters() {
        Printer out = request.out();
        out.heading("counter_sets:");
        out.printAll(
                Columns.of(CounterSetRecord.LAYOUT).row("counter_set", RecordColumns.COUNTER_SET, """
                  counter_set {counter_set_id}: device={physical_device_ordinal} counters={counter_count} \
                sample_values={sample_value_count} {flags=} {name=}
                """),
                counters.sets());
        out.heading("counters:");
        Row<Counter> row = new Columns<Counter>()
                .stored(CounterRecord.LAYOUT, Counter::record)
                .count("_end", c -> c.first() + c.count())
                .row("counter", RecordColumns.COUNTER_IDS + "unit unit_value" + RecordColumns.COUNTER_TEXTS, """
                          counter {counter_set_id}#{counter_ordinal}: device={physical_device_ordinal} {block=} {name=} \
                        {unit=} values=[{sample_value_offset},{_end}) {flags=} {description=}
                        """);
        out.printAll(row, counters.all());
    }

    private static Row<Group> groupRow() {
        return new Columns<Group>()
                .stored(CounterSample.LAYOUT, g -> g.site.first)
                .part("", COUNTER, g -> g.counter)
                .text("key", g -> g.site.key)
                .count("samples", g -> g.site.samples)
                .count("raw_values", g -> g.site.samples * g.counter.count())
                .decimal("min", g -> g.min)
                .decimal("avg", g -> g.spread.mean())
                .decimal("stddev", g -> g.spread.deviation())
                .decimal("max", g -> g.max)
                .decimal("sum", g -> g.sum)
                .count("first_sample_id", g -> g.site.firstSample)
                .count("last_sample_id", g -> g.site.lastSample)
                .row("counter_group", Event.QUEUE + "scope scope_value" + COUNTER_JSON + """
                        command_buffer_id executable_id function_ordinal key samples raw_values min avg stddev max sum
                        first_sample_id last_sample_id
                        """, """
                          {counter_set} / {block}.{counter}
                            {scope=} device={physical_device_ordinal} queue={queue_ordinal} stream={stream_id} \
                        command_buffer={command_buffer_id} executable={executable_id} function={function_ordinal} {key=}
                            {samples=} {raw_values=} value[min/avg/stddev/max/total]={min}/{avg}/{stddev}/{max}/{sum} \
                        {unit=} first_sample={first_sample_id} last_sample={last_sample_id}
                        """);
    }
}
