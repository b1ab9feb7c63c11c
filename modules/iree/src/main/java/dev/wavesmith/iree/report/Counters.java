package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.InputException;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.CounterSample;
import dev.wavesmith.ireeprof.Metadata.CounterRecord;
import dev.wavesmith.ireeprof.Metadata.CounterSetRecord;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.Span;
import java.util.ArrayList;
import java.util.List;

/** The counter sets of a bundle, and which counters a query chooses from a sample. Threads may share it. */
final class Counters {
    private static final Name UNATTRIBUTED = Name.of("unattributed");

    /** @param nameMatches whether the filter matches the name of the counter, its block or its set */
    record Counter(Entry record, Name set, Name block, Name name, long first, long count, boolean nameMatches) {}

    private record CounterSet(Entry record, List<Counter> counters) {}

    private final Catalog catalog;
    private final Query query;
    private final Groups<CounterSet> sets = new Groups<>();
    private final Groups<Counter> counters = new Groups<>();

    Counters(Catalog catalog, Query query) {
        this.catalog = catalog;
        this.query = query;
        for (Cursor record = catalog.bundle().cursor(Content.COUNTER_SETS, Content.COUNTERS); record.next(); ) {
            if (record.content() == Content.COUNTERS) addCounter(record.snapshot());
            else addSet(record.snapshot());
        }
    }

    List<Entry> sets() {
        List<Entry> records = new ArrayList<>();
        for (CounterSet set : sets.values()) records.add(set.record());
        return records;
    }

    List<Counter> all() {
        return counters.values();
    }

    Name key(Entry sample) {
        return Span.COUNTER.hasFunction(sample) ? catalog.key(Span.COUNTER, sample) : UNATTRIBUTED;
    }

    boolean wantsId(Entry sample) {
        return query.wants(sample.get(CounterSample.SAMPLE))
                || query.wants(sample.get(CounterSample.DISPATCH))
                || query.wants(sample.get(CounterSample.SUBMISSION))
                || query.wants(sample.get(CounterSample.COMMAND_BUFFER));
    }

    /** The counters that the filter chooses. They are the same for all samples of one set and one function. */
    List<Counter> chosen(Entry sample, Name key) {
        long id = sample.get(CounterSample.SET);
        CounterSet set = set(sample, id);
        long values = sample.get(CounterSample.VALUE_COUNT);
        if (set.counters().isEmpty()) throw catalog.missing(sample, "a counter of set " + Long.toUnsignedString(id));
        if (values != set.record().get(CounterSetRecord.VALUE_COUNT)) throw misfit(sample);
        boolean keyMatches = query.wants(key);
        List<Counter> chosen = new ArrayList<>();
        for (Counter counter : set.counters()) {
            if (!keyMatches && !counter.nameMatches()) continue;
            if (counter.first() + counter.count() > values) throw misfit(sample);
            chosen.add(counter);
        }
        return chosen;
    }

    /** A counter's value in a sample. */
    static double value(Counter counter, Entry sample) {
        return sample.tailSum((int) counter.first(), (int) counter.count());
    }

    private InputException misfit(Entry sample) {
        return catalog.bundle()
                .error("is damaged: the counter sample at byte " + sample.position() + " does not fit its counter set");
    }

    private CounterSet set(Entry user, long id) {
        CounterSet set = sets.get(id, 0);
        if (set == null) throw catalog.missing(user, "counter set " + Long.toUnsignedString(id));
        return set;
    }

    private void addSet(Entry record) {
        sets.computeIfAbsent(record.get(CounterSetRecord.SET), 0, () -> new CounterSet(record, new ArrayList<>()));
    }

    private void addCounter(Entry record) {
        long id = record.get(CounterRecord.SET);
        long ordinal = record.get(CounterRecord.COUNTER);
        CounterSet set = set(record, id);
        if (counters.get(ordinal, id) != null) return;
        Name setName = set.record().text(CounterSetRecord.NAME);
        Name block = record.text(CounterRecord.BLOCK);
        Name name = record.text(CounterRecord.NAME);
        Counter counter = new Counter(
                record,
                setName,
                block,
                name,
                record.get(CounterRecord.VALUE_OFFSET),
                record.get(CounterRecord.VALUE_COUNT),
                query.wants(setName) || query.wants(block) || query.wants(name));
        set.counters().add(counters.put(ordinal, id, 0, 0, counter));
    }
}
