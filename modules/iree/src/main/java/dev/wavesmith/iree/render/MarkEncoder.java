package dev.wavesmith.iree.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.perfetto.TraceWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives marks their names, annotations and flows, and encodes them. Each thread has its own. */
final class MarkEncoder {
    private static final String TIME_DOMAIN = "iree_perfetto_time_domain";
    private static final String TIMING_SOURCE = "iree_perfetto_timing_source";

    /** An annotation that is a member of some row. */
    private record Copy(String annotation, String member) {
        /** From words of the form {@code annotation=member}, or {@code member} if both have that name. */
        static List<Copy> list(String prefix, String words) {
            List<Copy> copies = new ArrayList<>();
            for (String word : words.split(" ", -1)) {
                int equals = word.indexOf('=');
                copies.add(
                        new Copy(prefix + (equals < 0 ? word : word.substring(0, equals)), word.substring(equals + 1)));
            }
            return copies;
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Command(int line, String title, byte[] annotations) {}

    private static final int COMMANDS_KEPT = 4096;
    private static final List<Copy> COMMAND_BUFFER =
            Copy.list("iree_command_buffer_", "flags categories=command_categories");
    private static final List<Copy> HOST_IDS = Copy.list("iree_host_", "execution_event_id=event_id submission_id");
    private static final List<Copy> HOST_TIMES = Copy.list("iree_host_", "duration_ns tile_count tile_duration_sum_ns");
    private static final List<Copy> SAMPLE_IDS = Copy.list("iree_counter_", "sample_id set_id=counter_set_id");
    private static final List<Copy> COUNTER = Copy.list("iree_counter_", "ordinal=counter_ordinal name block unit");
    private static final List<Copy> COUNTER_RANGE =
            Copy.list("iree_counter_raw_value_", "offset=sample_value_offset count=sample_value_count");
    private static final List<Copy> SAMPLE_SCOPE = Copy.list("iree_counter_sample_", "scope scope_value flags");
    private static final List<Copy> SAMPLE_QUEUE = Copy.list("iree_", "physical_device_ordinal queue_ordinal");
    private static final List<Copy> SAMPLE_DISPATCH = Copy.list(
            "iree_", "dispatch_event_id submission_id command_buffer_id command_index executable_id function_ordinal");
    private static final List<Copy> SAMPLE_TIMES = Copy.list("iree_", "stream_id duration_ticks duration_ns");
    private static final List<Copy> METRIC = Copy.list("iree_metric_", "name unit value_kind semantic plot_hint");
    private static final List<Copy> METRIC_SAMPLE =
            Copy.list("iree_metric_", "sample_flags=flags host_time_uncertainty_ns");

    final TraceWriter trace = new TraceWriter();

    private final Definitions definitions;
    private final ExportFile.Reader reader;
    private final long epoch;
    private final @Nullable Command[] commands = new Command[COMMANDS_KEPT];

    MarkEncoder(ExportFile file, Definitions definitions, long epoch) {
        this.definitions = definitions;
        this.reader = file.new Reader();
        this.epoch = epoch;
    }

    void encode(Mark mark) {
        long time = Math.max(0, mark.time() - epoch);
        long track = mark.track();
        switch (mark.kind()) {
            case DISPATCH_END, HOST_END, DEVICE_END -> trace.end(time, track);
            case DISPATCH -> {
                JsonRow row = deviceSlice(mark, "dispatch_event");
                trace.begin(time, track, row.text("key", "dispatch[" + row.text("event_id", "0") + "]"));
            }
            case DEVICE ->
                trace.begin(
                        time,
                        track,
                        "queue-device:"
                                + deviceSlice(mark, "queue_device_event").text("op", "event"));
            case HOST -> trace.begin(time, track, hostSlice(mark));
            case COMMAND -> trace.instant(time, track, command(mark));
            case SUBMITTED -> trace.instant(time, track, "queue:" + queueEvent(mark));
            case READY -> trace.instant(time, track, "queue_ready:" + queueEvent(mark));
            case MEMORY ->
                trace.instant(time, track, "memory:" + hostEvent(mark).text("event_type", "event"));
            case CLOCK -> {
                annotated(mark.line());
                trace.instant(time, track, "clock correlation");
            }
            case DIAGNOSTIC -> trace.instant(time, track, annotated(mark.line()).text("code", "diagnostic"));
            case ALLOCATED -> counter(time, track, Unsigned.toBig(mark.detail()));
            case DISPATCH_COUNTER, RANGE_COUNTER -> counter(time, track, counterSample(mark));
            case METRIC -> metric(time, mark);
            case PARTIAL_METRICS -> {
                copy(metricSample(mark), METRIC_SAMPLE);
                trace.instant(time, track, "device metrics partial sample");
            }
        }
    }

    private JsonRow annotated(int line) {
        JsonRow row = reader.row(line);
        row.annotateAll(trace);
        return row;
    }

    private void copy(@Nullable JsonRow row, List<Copy> copies) {
        for (Copy copy : copies) copy(row, copy.annotation(), copy.member());
    }

    private void copy(@Nullable JsonRow row, String annotation, String member) {
        if (row != null) row.annotate(trace, annotation, member);
    }

    private void addHostDomain(JsonRow row) {
        trace.annotate(TIME_DOMAIN, row.text("host_time_domain", "iree_host_time_ns"));
    }

    private void addDeviceDomain(JsonRow row) {
        trace.annotate(
                TIME_DOMAIN,
                definitions.deviceTime(row) != null
                        ? "iree_host_time_from_device_clock_fit"
                        : row.text("derived_time_domain", "driver_host_cpu_timestamp_ns"));
    }

    private JsonRow deviceSlice(Mark mark, String endpoint) {
        JsonRow row = annotated(mark.line());
        addDeviceDomain(row);
        definitions.addFlows(trace, row, endpoint, "event_id");
        return row;
    }

    private JsonRow hostEvent(Mark mark) {
        JsonRow row = annotated(mark.line());
        addHostDomain(row);
        return row;
    }

    private String queueEvent(Mark mark) {
        JsonRow row = hostEvent(mark);
        definitions.addFlows(trace, row, "queue_submission", "submission_id");
        definitions.addFlows(trace, row, "queue_event", "event_id");
        return row.text("op", "event");
    }

    private String hostSlice(Mark mark) {
        JsonRow row = hostEvent(mark);
        definitions.addFlows(trace, row, "host_execution_event", "event_id");
        String operation = row.text("op", "event");
        boolean executes = operation.equals("execute") && row.number("command_buffer_id") != 0;
        return row.text("key", executes ? execution(row) : "host:" + operation);
    }

    /** Annotates the run of a command buffer, and returns its name. */
    private String execution(JsonRow row) {
        copy(row, "iree_command_buffer_id", "command_buffer_id");
        Definitions.CommandBuffer buffer = definitions.commandBuffers.get(row.number("command_buffer_id"), 0);
        if (buffer != null) copy(buffer.row, COMMAND_BUFFER);
        if (buffer == null || buffer.commands == 0) return "host:execute";
        trace.annotate("iree_command_buffer_operation_count", buffer.commands)
                .annotate("iree_command_buffer_dispatch_count", buffer.dispatches);
        String name = "execute cb#" + row.text("command_buffer_id", "");
        if (buffer.dispatches == 1) return name + ": " + commandName(reader.row(buffer.dispatchLine));
        return name + " (" + buffer.commands + " ops, " + buffer.dispatches + " dispatches)";
    }

    private String command(Mark mark) {
        String title = annotateCommand((int) mark.detail());
        JsonRow event = reader.row(mark.line());
        copy(event, HOST_IDS);
        addHostDomain(event);
        trace.annotate(TIMING_SOURCE, "host_execution_event");
        copy(event, HOST_TIMES);
        return "cb#" + Long.toUnsignedString(mark.minor()) + " op" + mark.last() + " " + title;
    }

    /** A reused command buffer's commands are drawn again and again, so the latest ones are kept encoded. */
    private String annotateCommand(int line) {
        Command known = commands[line % commands.length];
        if (known != null && known.line() == line) {
            trace.annotations(known.annotations());
            return known.title();
        }
        JsonRow command = annotated(line);
        String title = command.text("op", "op") + " " + commandName(command);
        commands[line % commands.length] = new Command(line, title, trace.annotations());
        return title;
    }

    private String commandName(JsonRow command) {
        String key = command.text("key", command.text("op", "op"));
        JsonRow function = definitions.function(command);
        return function == null ? key : function.text("name", key);
    }

    private BigInteger counterSample(Mark mark) {
        JsonRow sample = reader.row(mark.line());
        JsonRow counter = definitions.counters(mark.major()).get((int) mark.detail());
        long[] values = sample.numbers("values");
        int first = (int) counter.number("sample_value_offset");
        long count = counter.number("sample_value_count");
        BigInteger sum = BigInteger.ZERO;
        for (int i = 0; i < count; i++) sum = sum.add(Unsigned.toBig(values[first + i]));
        copy(sample, SAMPLE_IDS);
        copy(definitions.counterSets.get(0, mark.major()), "iree_counter_set_name", "name");
        copy(counter, COUNTER);
        trace.annotate("iree_counter_value_aggregation", "sum");
        JsonRow.annotate(trace, "iree_counter_value".getBytes(UTF_8), sum);
        copy(counter, COUNTER_RANGE);
        copy(sample, SAMPLE_SCOPE);
        boolean ofRange = mark.kind() == Mark.Kind.RANGE_COUNTER;
        copy(sample, ofRange ? SAMPLE_QUEUE : SAMPLE_DISPATCH);
        if (!ofRange) copy(definitions.function(sample), "iree_executable_function_name", "name");
        copy(sample, SAMPLE_TIMES);
        addDeviceDomain(sample);
        trace.annotate(TIMING_SOURCE, (ofRange ? "range" : "dispatch_scoped") + "_counter_sample_midpoint");
        return sum;
    }

    private JsonRow metricSample(Mark mark) {
        JsonRow sample = reader.row(mark.line());
        copy(sample, "iree_metric_source_id", "source_id");
        copy(definitions.metricSources.get(0, mark.major()), "iree_metric_source_name", "name");
        copy(sample, "iree_metric_sample_id", "sample_id");
        return sample;
    }

    private void metric(long time, Mark mark) {
        JsonRow sample = metricSample(mark);
        JsonRow value = sample.objects("values").get((int) mark.detail());
        JsonRow descriptor = definitions.metric(sample, value);
        copy(value, "iree_metric_id", "metric_id");
        copy(descriptor, METRIC);
        copy(value, "iree_metric_value_flags", "flags");
        copy(sample, METRIC_SAMPLE);
        addHostDomain(sample);
        trace.annotate(TIMING_SOURCE, "device_metric_sample_midpoint");
        BigDecimal number = value.decimal("value");
        if (descriptor.text("value_kind", "").equals("f64"))
            trace.doubleCounter(time, mark.track(), number.doubleValue());
        else counter(time, mark.track(), number.toBigInteger());
    }

    private void counter(long time, long track, BigInteger value) {
        if (value.bitLength() < Long.SIZE) trace.counter(time, track, value.longValue());
        else trace.doubleCounter(time, track, value.doubleValue());
    }
}
