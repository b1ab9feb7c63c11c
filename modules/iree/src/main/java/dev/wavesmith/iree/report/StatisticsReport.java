package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.iree.report.Statistics.Domain;
import dev.wavesmith.iree.report.Statistics.Kind;
import dev.wavesmith.iree.report.Statistics.Sum;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Decimals;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Failures;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Labels;
import dev.wavesmith.ireeprof.MemoryOperation;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.QueueOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code statistics}: the table that IREE's tools print with {@code --print_device_statistics}. */
@SuppressWarnings("EnumOrdinal") // The enums stand in the order of their codes.
public final class StatisticsReport {
    private static final Labels KINDS = Labels.of(Kind.values());
    private static final Labels DOMAINS = Labels.of(Domain.values());
    private static final Name NANOS = Name.of("ns");
    private static final int THOUSAND = 1000;

    private static final String FUNCTION =
            "{?function_name}{function_name}{:}executable={executable_id} function={function_ordinal}{/}";
    private static final String OPERATION = " p={physical_device_ordinal} q={queue_ordinal} {event_name}";
    private static final String TIMES =
            "  count={sample_count} {_total=} {_avg=}{?invalid_sample_count} invalid={invalid_sample_count}{/}";
    private static final String TILES = "{?tile_count} tiles={tile_count} {_tile_sum=}{/}";
    private static final String WORK = OPERATION + TIMES + "{?operation_count} operations={operation_count}{/}" + TILES
            + "{?payload_bytes} payload={payload_bytes}B{/}\n";

    private final Catalog catalog;
    private final Groups<Clock> clocks = new Groups<>();

    private StatisticsReport(Bundle bundle, List<Sum> rows) {
        catalog = Catalog.readNamesAndClocks(bundle);
        for (Sum row : rows) {
            long device = device(row);
            if (clocks.get(device, 0) == null)
                clocks.put(device, 0, 0, 0, catalog.clockSamples(device).bestClock());
        }
    }

    public static void print(Report.Request request) {
        Failures failures = new Failures();
        List<Sum> sums = Statistics.of(request.bundle(), failures);
        StatisticsReport report = new StatisticsReport(request.bundle(), sums);
        request.out()
                .print(report.summary(
                        sums, request.bundle().chunks(Content.values()).allDropped()));
        Columns<Sum> columns = report.columns();
        List<Row<Sum>> rows = new ArrayList<>();
        for (Kind kind : Kind.values()) rows.add(columns.row("statistics_row", text(kind)));
        request.out().items(sums.size(), (from, to, out) -> {
            for (Sum sum : sums.subList(from, to)) out.print(rows.get(sum.kind.ordinal()), sum);
        });
        failures.report(request.bundle(), request.diagnostics());
        request.explainIfEmpty(sums.size(), sums.size(), "events", "--device_profiling_mode");
    }

    private static String text(Kind kind) {
        return switch (kind) {
            case DISPATCH_FUNCTION -> "  dispatch " + FUNCTION + TIMES + "\n";
            case HOST_EXECUTION_FUNCTION -> "  host_execute " + FUNCTION + TIMES + TILES + "\n";
            case HOST_EXECUTION_QUEUE_OPERATION -> "  host_execute_queue" + WORK;
            case QUEUE_DEVICE_OPERATION -> "  device_queue" + WORK;
            case QUEUE_HOST_OPERATION -> "  host_queue" + WORK;
            case MEMORY_LIFECYCLE -> "  memory" + OPERATION + " count={sample_count} bytes={payload_bytes}\n";
            default -> "";
        };
    }

    private Row<Boolean> summary(List<Sum> sums, long dropped) {
        long[] totals = new long[Kind.values().length];
        long unscaled = 0;
        for (Sum sum : sums) {
            long nanos = nanos(sum, sum.total());
            if (nanos != Clock.NO_TIME) totals[sum.kind.ordinal()] += nanos;
            else if (sum.valid() != 0) unscaled++;
        }
        Columns<Boolean> summary = Columns.single()
                .put("row_count", sums.size())
                .put("dropped_record_count", dropped)
                .put("_has_records", !sums.isEmpty() || dropped != 0)
                .put("_unscaled_timing_rows", unscaled);
        for (Kind kind : Kind.values()) {
            summary.written("_" + KINDS.name(kind.ordinal()), (_, out) -> appendNanos(out, totals[kind.ordinal()]));
        }
        return summary.row("statistics_summary", """

                IREE HAL device statistics:
                {?_has_records}  aggregate_rows={row_count}
                {:}  no profiling records captured
                {/}{?dropped_record_count}  dropped_records={dropped_record_count}
                {/}{?row_count}  dispatch_function_total={_dispatch_function}
                  host_execution_function_total={_host_execution_function}
                  host_execution_queue_total={_host_execution_queue_operation}
                  device_queue_total={_queue_device_operation}
                  host_queue_ready_total={_queue_host_operation}
                {/}{?_unscaled_timing_rows}  {_unscaled_timing_rows=}
                {/}""");
    }

    private Columns<Sum> columns() {
        return new Columns<Sum>()
                .text("row_type", s -> KINDS.name(s.kind.ordinal()))
                .count("row_type_value", s -> s.kind.ordinal() + 1L)
                .text("time_domain", s -> DOMAINS.name(s.kind.domain.ordinal()))
                .count("time_domain_value", s -> s.kind.domain.ordinal())
                .text("duration_unit", s -> isOnHost(s) ? NANOS : DOMAINS.name(s.kind.domain.ordinal()))
                .count("flags", s -> bit(s.valid(), 0) | bit(s.payload, 1) | bit(s.operations, 2) | bit(s.tiles(), 3))
                .flag("has_timing", s -> s.valid() != 0)
                .flag("has_payload_bytes", s -> s.payload != 0)
                .flag("has_operation_count", s -> s.operations != 0)
                .flag("has_tile_totals", s -> s.tiles() != 0)
                .count("physical_device_ordinal", StatisticsReport::device)
                .count("queue_ordinal", s -> s.deviceAndQueue & Field.NONE)
                .count("event_type", s -> operationName(s) == null ? 0 : s.subject)
                .text("event_name", StatisticsReport::operationName)
                .count("executable_id", s -> s.executable)
                .count("command_buffer_id", s -> s.commandBuffer)
                .count("function_ordinal", StatisticsReport::function)
                .count("command_index", s -> operationName(s) == null ? s.subject & Field.NONE : Field.NONE)
                .text("function_name", this::functionName)
                .count("sample_count", Timing::count)
                .count("invalid_sample_count", Timing::invalid)
                .count("operation_count", s -> s.operations)
                .count("payload_bytes", s -> s.payload)
                .count("tile_count", Timing::tiles)
                .count("tile_duration_sum_ns", Timing::tileTime)
                .count("first_start_time", Timing::firstStart)
                .count("last_end_time", Timing::lastEnd)
                .count("total_duration", Timing::total)
                .count("minimum_duration", Timing::min)
                .count("maximum_duration", Timing::max)
                .written("total_duration_ns", (s, out) -> appendOrNull(out, nanos(s, s.total())))
                .written("minimum_duration_ns", (s, out) -> appendOrNull(out, nanos(s, s.min())))
                .written("maximum_duration_ns", (s, out) -> appendOrNull(out, nanos(s, s.max())))
                .written("_total", (s, out) -> appendDuration(out, s, s.total()))
                .written("_avg", (s, out) -> appendDuration(out, s, Long.divideUnsigned(s.total(), s.count())))
                .written("_tile_sum", (s, out) -> appendNanos(out, s.tileTime()));
    }

    private static long bit(long value, int position) {
        return value == 0 ? 0 : 1L << position;
    }

    private static boolean isOnHost(Sum sum) {
        return sum.kind.domain == Domain.IREE_HOST_TIME_NS;
    }

    private static long device(Sum sum) {
        return sum.deviceAndQueue >>> Integer.SIZE;
    }

    private static long function(Sum sum) {
        return operationName(sum) == null ? sum.subject >>> Integer.SIZE : Field.NONE;
    }

    private static @Nullable Name operationName(Sum sum) {
        return switch (sum.kind) {
            case QUEUE_DEVICE_OPERATION, QUEUE_HOST_OPERATION, HOST_EXECUTION_QUEUE_OPERATION ->
                QueueOperation.LABELS.name(sum.subject);
            case MEMORY_LIFECYCLE -> MemoryOperation.LABELS.name(sum.subject);
            default -> null;
        };
    }

    private @Nullable Name functionName(Sum sum) {
        Name name = catalog.functionName(sum.executable, function(sum));
        return name == null || name.isEmpty() ? null : name;
    }

    private long nanos(Sum sum, long duration) {
        if (sum.valid() == 0) return Clock.NO_TIME;
        return isOnHost(sum)
                ? duration
                : Objects.requireNonNull(clocks.get(device(sum), 0)).nanos(duration);
    }

    private static void appendOrNull(TextBuffer out, long nanos) {
        if (nanos == Clock.NO_TIME) out.append("null");
        else out.appendUnsigned(nanos);
    }

    private void appendDuration(TextBuffer out, Sum sum, long duration) {
        long nanos = nanos(sum, duration);
        if (nanos != Clock.NO_TIME) appendNanos(out, nanos);
        else if (sum.valid() != 0) out.appendUnsigned(duration).append(" ticks");
        else out.append('-');
    }

    /** In ns, us or ms, with three decimals that are cut off and not rounded. */
    private static void appendNanos(TextBuffer out, long nanos) {
        if (Unsigned.isLess(nanos, THOUSAND)) {
            out.append(nanos).append(" ns");
            return;
        }
        boolean micros = Unsigned.isLess(nanos, THOUSAND * THOUSAND);
        long thousandths = micros ? nanos : Long.divideUnsigned(nanos, THOUSAND);
        Decimals.appendScaled(out, thousandths / THOUSAND, thousandths % THOUSAND, THOUSAND);
        out.append(micros ? " us" : " ms");
    }
}
