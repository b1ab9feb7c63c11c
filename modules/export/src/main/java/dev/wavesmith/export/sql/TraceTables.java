package dev.wavesmith.export.sql;

import dev.wavesmith.analysis.dump.Dump;
import dev.wavesmith.analysis.dump.DumpKind;
import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.analysis.hotspots.Grouping;
import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.analysis.hotspots.ListingRow;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.analysis.regions.MarkerListener;
import dev.wavesmith.analysis.regions.Regions;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.Table;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.export.NamedCapture;
import dev.wavesmith.export.Warnings;
import dev.wavesmith.export.sql.Relation.Origin;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The tables of thread traces: each kind of record that {@code dump} has, and the dispatches, code and markers. */
final class TraceTables {
    static final Set<DumpKind> RECORD_KINDS = EnumSet.complementOf(EnumSet.of(DumpKind.TOKENS));

    private final int threads;
    private final Warnings warnings;

    TraceTables(int threads, Warnings warnings) {
        this.threads = threads;
        this.warnings = warnings;
    }

    static String name(DumpKind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    List<Relation> all() {
        List<Relation> all = new ArrayList<>();
        all.add(Relation.of(
                "dispatches",
                Origin.ANALYSIS,
                "dispatch kernel$ target$ engines bytes waves verdict$ origin$",
                this::dispatches));
        all.add(Relation.of(
                "code",
                Origin.ANALYSIS,
                "dispatch codeobj vaddr instruction$ class$ function$ file$ line stack$ hits latency stall idle",
                this::code));
        for (DumpKind kind : RECORD_KINDS) {
            all.add(new Relation(
                    name(kind),
                    Origin.RECORDS,
                    kind.relationColumns().stream().map(Relation.Attribute::of).toList(),
                    (capture, table) ->
                            warnings.add(Dump.writeRelations(Map.of(kind, table), capture.traces(), threads))));
        }
        all.add(Relation.of(
                "markers",
                Origin.MARKERS,
                "dispatch se cu simd slot wave_begin name$ depth time duration",
                this::markers));
        return all;
    }

    private void dispatches(NamedCapture capture, Table table) {
        for (Dispatch dispatch : capture.traces().dispatches()) {
            Hotspots hotspots = hotspots(capture, dispatch);
            List<KernelProfile> kernels = hotspots.kernels();
            table.add(dispatch.number());
            if (kernels.isEmpty()) table.addEmpty().addEmpty();
            else table.add(kernels.getFirst().name()).add(kernels.getFirst().target());
            table.add(dispatch.traces().size())
                    .add(dispatch.traces().stream().mapToLong(Trace::bytes).sum())
                    .add(kernels.stream().mapToLong(KernelProfile::waves).sum());
            table.add(hotspots.health().verdict()).add(dispatch.origin()).endRow();
        }
    }

    private void code(NamedCapture capture, Table table) {
        for (Dispatch dispatch : capture.traces().dispatches()) {
            List<Spot> lost = new ArrayList<>();
            for (ListingRow row : ListingRow.of(hotspots(capture, dispatch).kernels())) {
                if (!(row instanceof ListingRow.Entry(Spot spot))) continue;
                if (spot instanceof Spot.Instruction at) addInstruction(table.add(dispatch.number()), at);
                else lost.add(spot);
            }
            // One row holds all records without an address, so that a join on the address counts each once.
            if (lost.isEmpty()) continue;
            table.add(dispatch.number()).add(0).add(0).add("(no address)");
            table.addEmpty().addEmpty().addEmpty().addEmpty().addEmpty();
            endWith(table, lost.stream().map(Spot::cost).reduce(Cost.NONE, Cost::plus));
        }
    }

    private static void addInstruction(Table table, Spot.Instruction at) {
        table.add(at.codeObject()).add(at.line().address()).add(at.text()).add(at.className());
        at.code()
                .functionAt(at.line().address())
                .ifPresentOrElse(function -> table.add(function.name()), table::addEmpty);
        List<SourceFrame> frames = at.inlineStack();
        if (frames.isEmpty()) table.addEmpty().addEmpty().addEmpty();
        else table.add(frames.getFirst().file()).add(frames.getFirst().line()).add(Grouping.source(frames));
        endWith(table, at.cost());
    }

    private static void endWith(Table table, Cost cost) {
        table.add(cost.hits())
                .add(cost.latency())
                .add(cost.stall())
                .add(cost.idle())
                .endRow();
    }

    private Hotspots hotspots(NamedCapture capture, Dispatch dispatch) {
        Hotspots hotspots = Hotspots.of(capture.traces().only(dispatch), new KernelFilter(Glob.ALL), threads);
        warnings.add(hotspots.health());
        return hotspots;
    }

    /** One thread, since the rows must come in one order. */
    private void markers(NamedCapture capture, Table table) {
        Regions regions = Regions.of(capture.traces(), new KernelFilter(Glob.ALL), 1, trace -> new MarkerListener() {
            @Override
            public void region(MarkedWave wave, int depth, String name, long begin, long end) {
                start(wave, name).add(depth).add(begin).add(end - begin).endRow();
            }

            @Override
            public void point(MarkedWave wave, String name, long time) {
                start(wave, name).addEmpty().add(time).addEmpty().endRow();
            }

            private Table start(MarkedWave wave, String name) {
                table.add(trace.dispatch()).add(trace.engine());
                return table.add(wave.cu())
                        .add(wave.simd())
                        .add(wave.slot())
                        .add(wave.begin())
                        .add(name);
            }
        });
        warnings.add(regions.health());
    }
}
