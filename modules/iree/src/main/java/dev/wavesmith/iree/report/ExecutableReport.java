package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Metadata.ExecutableRecord;
import dev.wavesmith.ireeprof.Metadata.FunctionRecord;
import dev.wavesmith.ireeprof.Name;
import java.util.ArrayList;
import java.util.List;

/** {@code executable}: each executable and its functions, with the times of their dispatches. */
public final class ExecutableReport {
    private static final String COUNTS_TEXT = "device={physical_device_ordinal} dispatches={count} {valid=} {invalid=}";
    private static final String NANOS_TEXT = " ns[min/avg/max/total]={min_ns}/{avg_ns}/{max_ns}/{total_ns}";

    private static final Row<Event> EXECUTABLE =
            RecordColumns.executable().row("executable", RecordColumns.EXECUTABLE, """
            executable {executable_id}: functions={function_count} {flags=} \
            code_object_hash={?code_object_hash}{code_object_hash}{:}unavailable{/}
            """);

    private static final Row<Event> FUNCTION = RecordColumns.function()
            .text("_size", e -> DispatchReport.grid(e.record, FunctionRecord.WORKGROUP_SIZE))
            .row("executable_function", "executable_id function_ordinal flags key" + RecordColumns.FUNCTION_SHAPE, """
              function {function_ordinal}: {key} {flags=} constants={constant_count} bindings={binding_count} \
            parameters={parameter_count} workgroup_size={_size} \
            function_hash={?function_hash}{function_hash}{:}unavailable{/}
            """);

    private static final Row<FunctionTiming> ON_DEVICE = columns()
            .decimal("avg_ticks", Timing::average)
            .decimal("avg_ns", f -> f.average() * f.nanosPerTick(f.clock))
            .row(
                    "executable_function_dispatch_group",
                    FunctionTiming.IDS + """
                    dispatches=count valid invalid min_ticks avg_ticks max_ticks total_ticks clock_fit_available
                    time_ns_available min_ns avg_ns max_ns total_ns
                    """,
                    "    " + COUNTS_TEXT + " ticks[min/avg/max/total]={min_ticks}/{avg_ticks}/{max_ticks}/{total_ticks}"
                            + "{?time_ns_available}" + NANOS_TEXT + "{/}\n");

    private static final Row<FunctionTiming> ON_HOST = columns()
            .row(
                    "executable_function_host_dispatch_group",
                    Event.HOST_TIMING + FunctionTiming.IDS + """
                    dispatches=count valid invalid min_ns avg_ns stddev_ns max_ns total_ns total_tile_count
                    total_tile_duration_sum_ns
                    """,
                    "    timing=host_execution " + COUNTS_TEXT + NANOS_TEXT
                            + " tile_count={total_tile_count} tile_sum_ns={total_tile_duration_sum_ns}\n");

    private final Report.Request request;
    private final Catalog catalog;
    private final Groups<List<FunctionTiming>> onDevice = new Groups<>();
    private final Groups<List<FunctionTiming>> onHost = new Groups<>();

    private ExecutableReport(Report.Request request) {
        this.request = request;
        this.catalog = Catalog.read(request.bundle());
    }

    public static void print(Report.Request request) {
        if (request.query().events()) DispatchReport.printEvents(request, Dispatches.View.EXECUTABLE);
        else new ExecutableReport(request).print();
    }

    /** Here a function without a name goes by a key that leaves out the device. */
    private static Columns<FunctionTiming> columns() {
        return FunctionTiming.columns().text("key", f -> f.keyOnAnyDevice);
    }

    private void print() {
        DispatchScan scan = DispatchScan.run(request, catalog, Dispatches.View.EXECUTABLE);
        byFunction(scan.device, onDevice);
        byFunction(scan.host, onHost);
        Columns<Boolean> summary = request.query()
                .header()
                .put("executables", catalog.executables().size())
                .put("functions", catalog.functions().size());
        request.out().print(scan.putCounts(summary).row("executable_summary", """
                IREE HAL profile executable summary
                filter: {filter}
                {executables=} {functions=}""" + DispatchScan.COUNTS_TEXT));
        Groups<List<Entry>> functions = new Groups<>();
        for (Entry function : catalog.functions()) {
            functions
                    .computeIfAbsent(function.get(FunctionRecord.EXECUTABLE), 0, ArrayList::new)
                    .add(function);
        }
        for (Entry executable : catalog.executables()) {
            long id = executable.get(ExecutableRecord.EXECUTABLE);
            if (!request.query().wants(id)) continue;
            request.out().print(EXECUTABLE, new Event(catalog, executable));
            for (Entry function : functions.computeIfAbsent(id, 0, List::of)) printFunction(function);
        }
    }

    private static void byFunction(Dispatches dispatches, Groups<List<FunctionTiming>> index) {
        for (FunctionTiming timing : dispatches.functions.values()) {
            index.computeIfAbsent(timing.ordinal, timing.executable, ArrayList::new)
                    .add(timing);
        }
    }

    private void printFunction(Entry function) {
        long executable = function.get(FunctionRecord.EXECUTABLE);
        long ordinal = function.get(FunctionRecord.FUNCTION);
        Name key = catalog.key(function, Field.NONE, executable, ordinal);
        if (!request.query().wants(key)) return;
        Printer out = request.out();
        out.print(FUNCTION, new Event(catalog, function).withKey(key));
        List<FunctionTiming> device = onDevice.computeIfAbsent(ordinal, executable, List::of);
        List<FunctionTiming> host = onHost.computeIfAbsent(ordinal, executable, List::of);
        out.printAll(ON_DEVICE, device);
        out.printAll(ON_HOST, host);
        if (device.isEmpty() && host.isEmpty()) out.heading("    dispatches=0");
    }
}
