package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.Span;

/** The dispatches of one function on one device, timed either by the device or by the host. */
final class FunctionTiming extends Timing {
    static final String IDS = " physical_device_ordinal executable_id function_ordinal key ";

    final long device;
    final long executable;
    final long ordinal;
    final Name key;
    final Name keyOnAnyDevice;
    final Clock clock;
    final Spread spread = new Spread();
    /** The position of the latest event. */
    long last;

    FunctionTiming(Span span, Entry event, Name key, Catalog catalog) {
        this.device = span.device(event);
        this.executable = span.executable(event);
        this.ordinal = span.function(event);
        this.key = key;
        this.keyOnAnyDevice = catalog.key(event, Field.NONE, executable, ordinal);
        this.clock = span.onDevice() ? catalog.clock(device) : Clock.HOST;
    }

    void extend(FunctionTiming later) {
        merge(later);
        last = later.last;
    }

    static Columns<FunctionTiming> columns() {
        return new Columns<FunctionTiming>()
                .count("physical_device_ordinal", f -> f.device)
                .count("executable_id", f -> f.executable)
                .count("function_ordinal", f -> f.ordinal)
                .text("key", f -> f.key)
                .count("count", Timing::count)
                .count("valid", Timing::valid)
                .count("invalid", Timing::invalid)
                .count("min_ticks", Timing::min)
                .decimal("avg_ticks", f -> f.spread.mean())
                .decimal("stddev_ticks", f -> f.spread.deviation())
                .count("max_ticks", Timing::max)
                .count("total_ticks", Timing::total)
                .flag("clock_fit_available", f -> f.clock.isFitted())
                .flag("time_ns_available", f -> f.hasNanos(f.clock))
                .count("min_ns", f -> f.nanos(f.clock, f.min()))
                .decimal("avg_ns", f -> f.spread.mean() * f.nanosPerTick(f.clock))
                .decimal("stddev_ns", f -> f.spread.deviation() * f.nanosPerTick(f.clock))
                .count("max_ns", f -> f.nanos(f.clock, f.max()))
                .count("total_ns", f -> f.nanos(f.clock, f.total()))
                .count("total_tile_count", Timing::tiles)
                .count("total_tile_duration_sum_ns", Timing::tileTime);
    }
}
