package dev.wavesmith.analysis.dump;

import dev.wavesmith.base.Table;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Event;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.WaveState;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.Set;
import java.util.function.Predicate;

/** Turns one trace's records into rows. */
final class RecordRows implements TraceSink {
    private static final class WaveSums {
        final boolean wanted;
        final long[] stateCycles = new long[WaveState.values().length];
        long instructions;
        long unresolved;
        long duration;
        long stall;
        long busyUntil;
        long statesUntil;

        WaveSums(boolean wanted, long begin) {
            this.busyUntil = begin;
            this.statesUntil = begin;
            this.wanted = wanted;
        }
    }

    private final DumpKind kind;
    private final Rows rows;
    private final Predicate<TracedKernel> filter;
    private final WaveSums[] sums = new WaveSums[Wave.PLACES];

    RecordRows(DumpKind kind, Rows rows, Predicate<TracedKernel> filter) {
        this.kind = kind;
        this.rows = rows;
        this.filter = filter;
    }

    @Override
    public Set<RecordKind> wants() {
        return kind.records();
    }

    @Override
    public void waveBegan(Wave wave) {
        sums[wave.place()] = new WaveSums(filter.test(wave.kernel()), wave.begin());
    }

    @Override
    public void instructions(Wave wave, Records records) {
        WaveSums sum = sums[wave.place()];
        for (int i = 0; sum.wanted && i < records.size(); i++) {
            if (kind == DumpKind.INSTRUCTIONS) instruction(wave, records, i, sum);
            sum.instructions++;
            sum.unresolved += records.isResolved(i) ? 0 : 1;
            sum.duration += records.duration(i);
            sum.stall += records.stall(i);
        }
    }

    private void instruction(Wave wave, Records records, int i, WaveSums sum) {
        Table row = rows.ofWave(wave)
                .add(records.time(i))
                .add(records.categoryCode(i))
                .add(records.stall(i))
                .add(records.duration(i));
        if (records.isResolved(i)) {
            Site site = wave.kernel().site(records.site(i));
            row.addUnsigned(Code.idOf(site, wave.kernel(), wave.entry().codeObject()))
                    .add(site.line().address());
        } else {
            row.add(0).add(0);
        }
        if (rows.isRelation()) row.add(Math.max(records.time(i) - sum.busyUntil, 0));
        sum.busyUntil = Math.max(sum.busyUntil, records.end(i));
        rows.end(row);
    }

    @Override
    public void states(Wave wave, States states) {
        WaveSums sum = sums[wave.place()];
        for (int i = 0; sum.wanted && i < states.size(); i++) {
            if (kind == DumpKind.STATES) {
                Table row = rows.ofWave(wave).add(states.state(i).code()).add(states.cycles(i));
                rows.end(rows.isRelation() ? row.add(sum.statesUntil) : row);
            }
            sum.statesUntil += states.cycles(i);
            sum.stateCycles[states.state(i).ordinal()] += states.cycles(i);
        }
    }

    @Override
    public void waveEnded(Wave wave, WaveEnd end) {
        WaveSums sum = sums[wave.place()];
        if (kind != DumpKind.WAVES || !sum.wanted) return;
        Table row = rows.ofWave(wave)
                .add(rows.engine())
                .add(wave.cu())
                .add(wave.simd())
                .add(wave.slot());
        row.add(wave.begin())
                .add(end.time())
                .add(sum.instructions)
                .add(sum.unresolved)
                .add(end.contexts());
        row.add(sum.duration).add(sum.stall);
        for (long cycles : sum.stateCycles) row.add(cycles);
        if (rows.isRelation()) row.add(end.complete() ? 1 : 0).add(wave.kernel().name());
        rows.end(row);
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {
        rows.end(address(rows.ofEngine().add(time).add(cu).add(simd).add(slot).add(start ? 1 : 0), entry));
    }

    @Override
    public void perf(long time, int cu, int bank, int c0, int c1, int c2, int c3) {
        rows.end(rows.ofEngine()
                .add(time)
                .add(cu)
                .add(bank)
                .add(c0)
                .add(c1)
                .add(c2)
                .add(c3));
    }

    @Override
    public void shaderData(long time, int cu, int simd, int slot, int value, int flags) {
        rows.end(rows.ofEngine()
                .add(time)
                .add(cu)
                .add(simd)
                .add(slot)
                .add(Integer.toUnsignedLong(value))
                .add(flags));
    }

    @Override
    public void realtime(long time, long clock) {
        rows.end(rows.ofEngine().add(time).addUnsigned(clock));
    }

    @Override
    public void otherSimd(long time, int cu, Category category, int cycles) {
        rows.end(rows.ofEngine().add(time).add(cu).add(category.code()).add(cycles));
    }

    @Override
    public void event(Event event) {
        Table row = rows.ofEngine().add(event.time()).add(event.name());
        switch (event) {
            case Event.Dispatch launch ->
                address(row.add(launch.me()).add(launch.pipe()), launch.entry())
                        .add("workgroup=" + launch.x() + "x" + launch.y() + "x" + launch.z() + " vgpr_blocks="
                                + launch.vgprBlocks()
                                + " lds_blocks=" + launch.ldsBlocks() + " scratch=" + (launch.usesScratch() ? 1 : 0)
                                + " packet=0x" + Long.toHexString(launch.packet()));
            case Event.CodeObjectChange change ->
                row.addEmpty()
                        .addEmpty()
                        .addUnsigned(change.load().codeObject())
                        .addEmpty()
                        .add("load_address=0x" + Long.toHexString(change.load().address()) + " size="
                                + change.load().size());
            case Event.Signal signal ->
                row.add(signal.me()).add(signal.pipe()).addEmpty().addEmpty().addEmpty();
        }
        rows.end(row);
    }

    @Override
    public void finished(TraceReport report) {
        rows.traceEnded(report.get(TraceReport.Count.WAVES));
    }

    private static Table address(Table row, Address address) {
        return row.addUnsigned(address.codeObject()).addUnsigned(address.vaddr());
    }
}
