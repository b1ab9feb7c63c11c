package dev.wavesmith.analysis.explain;

import dev.wavesmith.analysis.Sheet;
import dev.wavesmith.analysis.hotspots.Grouping;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Cycles;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.Holdup;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Launches;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.analysis.replay.Residency;
import dev.wavesmith.analysis.replay.WaitLink;
import dev.wavesmith.analysis.replay.WaveRun;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.base.Distribution;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The report as data. Cycles are sums over the traced waves, unless a column is a median or a quartile. */
public final class ExplainTables {
    /** A table. The columns that start with {@code #} hold numbers. */
    public enum Part {
        KERNELS("target health #dispatches #waves #cycles #exposed #wave_min #wave_p25 #wave_median #wave_p75 #wave_max"
                + " #mean_waves_per_simd #most_waves_per_simd #fitting_waves_per_simd limited_by #vgprs #sgprs #lds_bytes"
                + " #scratch_bytes #vgpr_spills #sgpr_spills #launch_cycles #tail_cycles"),
        FINDINGS("#rank topic title #exposed #bound evidence next_step addresses wave"),
        REGIONS("region role parent addresses source #cycles #exposed #instructions #entries #trips_min #trips_median"
                + " #trips_max #iteration_min #iteration_p25 #iteration_median #iteration_p75 #iteration_max #matrix_use"
                + " #valu_use #transcendental_use #scalar_use #lds_use #vmem_use #matrix_use_simd0 #matrix_use_simd1"
                + " #matrix_use_simd2 #matrix_use_simd3"),
        BUDGET("region cause #cycles #hidden #exposed"),
        WAITS("region cause #cycles #exposed #count #lead wait_address wait wait_source address instruction source"),
        STRONG_WAITS("region #cycles #likely_gain remark address instruction source"),
        BARRIERS("region cause #cycles barrier_address barrier barrier_source address instruction source"),
        WAVES("why #dispatch #engine #wave #simd #slot #begin #cycles #barriers #barriers_last #held_up");

        private final String columns;

        Part(String columns) {
            this.columns = columns;
        }
    }

    private static final int DECIMALS = 4;
    private static final int ADDRESSES_LISTED = 16;

    private final Replay replay;
    private final KernelRun run;
    private final Table table;
    private final int top;

    private ExplainTables(Replay replay, KernelRun run, Table table, int top) {
        this.replay = replay;
        this.run = run;
        this.table = table;
        this.top = top;
    }

    /** {@code top} limits each kernel's findings, waits and barriers. */
    public static void write(Replay replay, List<Part> parts, OptionalInt top, Format format, TextBuffer out) {
        for (Part part : parts) {
            try (Table table = Sheet.open(part, "kernel " + part.columns, format, out)) {
                for (KernelRun run : replay.kernels())
                    new ExplainTables(replay, run, table, top.orElse(Integer.MAX_VALUE)).write(part);
            }
        }
    }

    static String limits(Residency.Limit limit, String separator) {
        return limit.occupancy().limits().stream()
                .map(each -> switch (each) {
                    case VGPRS -> "VGPRs";
                    case SGPRS -> "SGPRs";
                    case LDS -> "LDS";
                    case WORKGROUP_SIZE, WAVE_SLOTS -> "work-group size";
                })
                .collect(Collectors.joining(separator));
    }

    private void write(Part part) {
        switch (part) {
            case KERNELS -> kernel();
            case FINDINGS -> findings();
            case REGIONS -> run.regions().forEach(this::region);
            case BUDGET -> run.regions().forEach(this::budget);
            case WAITS -> largest(run.links(), WaitLink::cycles).forEach(this::link);
            case STRONG_WAITS ->
                largest(StrongWaits.of(run), StrongWaits.Priced::likely).forEach(this::strongWait);
            case BARRIERS -> barriers();
            case WAVES -> {
                run.waves().outliers().forEach(wave -> wave("outlier", wave));
                run.waves().latest().ifPresent(wave -> wave("latest", wave));
            }
        }
    }

    private Table row() {
        return table.add(run.name());
    }

    private void kernel() {
        Table row = row().add(run.target()).add(replay.health().verdict());
        row.add(run.dispatches().size()).add(run.waves().count());
        row.add(run.cycles().total()).add(run.cycles().exposed());
        quartiles(row, run.waves().lives());
        Residency residency = run.residency();
        Launches launches = residency.launches();
        row.add(residency.mean(), 2).add(launches.mostPerSimd());
        Residency.Limit limit = residency.limit();
        if (limit == null) {
            empty(row, 8);
        } else {
            row.add(limit.occupancy().wavesPerSimd()).add(limits(limit, ", "));
            row.add(limit.usage().allocatedVgprs()).add(limit.usage().sgprs());
            row.add(limit.ldsBytes()).add(limit.usage().scratchBytes());
            limit.usage().vgprSpills().ifPresentOrElse(row::add, row::addEmpty);
            limit.usage().sgprSpills().ifPresentOrElse(row::add, row::addEmpty);
        }
        row.add(launches.cycles()).add(launches.tailCycles()).endRow();
    }

    private void findings() {
        List<Finding> findings = Findings.of(run);
        for (int i = 0; i < Math.min(findings.size(), top); i++) {
            Finding finding = findings.get(i);
            Table row = row().add(i + 1).add(finding.topic().toString()).add(finding.title());
            row.add(finding.exposed()).add(finding.bound());
            row.add(String.join(" ", finding.evidence())).add(finding.nextStep());
            row.add(finding.instructions().stream()
                    .limit(ADDRESSES_LISTED)
                    .map(Executed::address)
                    .collect(Collectors.joining(" ")));
            row.add(finding.wave() == null ? "" : finding.wave().toString()).endRow();
        }
    }

    private void region(Region region) {
        Region parent = region.parent();
        Table row = row().add(region.name()).add(region.role().toString()).add(parent == null ? "" : parent.name());
        row.add(Words.span(region.all())).add(Words.source(region));
        row.add(region.cycles().total())
                .add(region.cycles().exposed())
                .add(Work.of(region.own()).instructions());
        Region.Loop loop = region.loop();
        if (loop == null) {
            empty(row, 9);
        } else {
            Distribution trips = loop.trips();
            row.add(trips.count()).add(trips.min()).add(trips.median()).add(trips.max());
            quartiles(row, loop.iterations());
        }
        List<Unit> units =
                List.of(Unit.MATRIX, Unit.VALU, Unit.TRANSCENDENTAL, Unit.SCALAR, Unit.LDS, Unit.VECTOR_MEMORY);
        if (loop == null && region.role() != Region.Role.BODY) {
            empty(row, units.size() + Resources.SIMDS);
        } else {
            Work work = Work.of(region.all());
            var time = loop == null ? run.presence() : loop.presence();
            for (Unit unit : units) row.add(work.use(unit, time), DECIMALS);
            for (int simd = 0; simd < Resources.SIMDS; simd++)
                row.add(time.cycles(simd) == 0 ? Double.NaN : work.matrixUse(simd, time), DECIMALS);
        }
        row.endRow();
    }

    private void budget(Region region) {
        Cycles cycles = region.cycles();
        for (Cause cause : cycles.ranked()) {
            Table row = row().add(region.name()).add(cause.toString());
            row.add(cycles.total(cause))
                    .add(cycles.hidden(cause))
                    .add(cycles.exposed(cause))
                    .endRow();
        }
    }

    private void link(WaitLink link) {
        Table row = row().add(link.waiter().region().name()).add(link.cause().toString());
        row.add(link.cycles()).add(link.exposed()).add(link.count()).add(link.lead());
        instruction(instruction(row, link.waiter()), link.operation()).endRow();
    }

    private void strongWait(StrongWaits.Priced wait) {
        Table row = row().add(wait.waiter().region().name())
                .add(wait.cycles())
                .add(wait.likely())
                .add(wait.remark());
        instruction(row, wait.waiter()).endRow();
    }

    /** Each barrier's rows sum to its cycles. */
    private void barriers() {
        record Charge(Executed barrier, @Nullable Executed at, String cause, long cycles) {}
        List<Charge> charges = new ArrayList<>();
        Map<Executed, Long> held = new HashMap<>();
        for (Holdup holdup : run.holdups()) {
            charges.add(new Charge(holdup.barrier(), holdup.at(), holdup.cause().toString(), holdup.cycles()));
            held.merge(holdup.barrier(), holdup.cycles(), Long::sum);
        }
        for (Executed each : run.instructions()) {
            long release = each.cycles().total(Cause.BARRIER) - each.unseenCycles() - held.getOrDefault(each, 0L);
            if (each.unseenCycles() != 0) charges.add(new Charge(each, null, "not_traced", each.unseenCycles()));
            if (release != 0) charges.add(new Charge(each, null, "release", release));
        }
        for (Charge charge : largest(charges, Charge::cycles)) {
            Table row =
                    row().add(charge.barrier.region().name()).add(charge.cause).add(charge.cycles);
            instruction(row, charge.barrier);
            if (charge.at == null) empty(row, 3);
            else instruction(row, charge.at);
            row.endRow();
        }
    }

    private void wave(String why, WaveRun wave) {
        Table row = row().add(why).add(wave.dispatch()).add(wave.engine()).add(wave.number());
        row.add(wave.simd()).add(wave.slot()).add(wave.begin()).add(wave.cycles());
        row.add(wave.barriers()).add(wave.barriersLast()).add(wave.heldUp()).endRow();
    }

    private <T> List<T> largest(List<T> rows, ToLongFunction<T> cycles) {
        return rows.stream()
                .sorted(Comparator.comparingLong(cycles).reversed())
                .limit(top)
                .toList();
    }

    private static Table instruction(Table row, Executed instruction) {
        return row.add(instruction.address()).add(instruction.text()).add(Grouping.source(instruction.inlineStack()));
    }

    private static void quartiles(Table row, Distribution values) {
        if (values.count() == 0) empty(row, 5);
        else
            row.add(values.min())
                    .add(values.quantile(0.25))
                    .add(values.median())
                    .add(values.quantile(0.75))
                    .add(values.max());
    }

    private static void empty(Table row, int cells) {
        for (int i = 0; i < cells; i++) row.addEmpty();
    }
}
