package dev.wavesmith.ireeprof;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.ireeprof.Events.MetricSample;
import dev.wavesmith.ireeprof.Metadata.ClockRecord;
import dev.wavesmith.ireeprof.Metadata.CommandBufferRecord;
import dev.wavesmith.ireeprof.Metadata.CommandRecord;
import dev.wavesmith.ireeprof.Metadata.DeviceRecord;
import dev.wavesmith.ireeprof.Metadata.ExecutableRecord;
import dev.wavesmith.ireeprof.Metadata.FunctionRecord;
import dev.wavesmith.ireeprof.Metadata.MetricRecord;
import dev.wavesmith.ireeprof.Metadata.QueueRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What events refer to by id: queues, executables, functions, command buffers, metrics and clocks. Where an id is
 * recorded twice, the first record counts. Once it is read, any number of threads may use it.
 */
public final class Catalog {
    private record Function(Entry record, Name name) {}

    private final Bundle bundle;
    private final Groups<ClockSamples> clocks = new Groups<>();
    private final Groups<Entry> queues = new Groups<>();
    private final Groups<Entry> executables = new Groups<>();
    private final Groups<Function> functions = new Groups<>();
    private final Groups<Entry> commandBuffers = new Groups<>();
    private final Groups<Entry> metrics = new Groups<>();
    private long commandCount;

    private Catalog(Bundle bundle) {
        this.bundle = bundle;
    }

    /** Reads all of it, and refuses a bundle whose records refer to records that it lacks. */
    public static Catalog read(Bundle bundle) {
        Catalog catalog = new Catalog(bundle);
        bundle.scan(
                chunk -> {
                    while (chunk.nextRecord()) {
                        catalog.check(chunk);
                        catalog.add(chunk);
                    }
                },
                Content.DEVICES,
                Content.QUEUES,
                Content.EXECUTABLES,
                Content.EXECUTABLE_FUNCTIONS,
                Content.COMMAND_BUFFERS,
                Content.COMMAND_OPERATIONS,
                Content.CLOCK_CORRELATIONS,
                Content.DEVICE_METRIC_SOURCES,
                Content.DEVICE_METRIC_DESCRIPTORS);
        return catalog;
    }

    /** Reads only the clocks and the names of functions, whatever else is missing. */
    public static Catalog readNamesAndClocks(Bundle bundle) {
        Catalog catalog = new Catalog(bundle);
        Cursor record = bundle.cursor(Content.DEVICES, Content.EXECUTABLE_FUNCTIONS, Content.CLOCK_CORRELATIONS);
        while (record.next()) catalog.add(record);
        return catalog;
    }

    public Bundle bundle() {
        return bundle;
    }

    public ClockSamples clockSamples(long device) {
        return Objects.requireNonNullElseGet(clocks.get(device, 0), ClockSamples::new);
    }

    public Clock clock(long device) {
        ClockSamples samples = clocks.get(device, 0);
        return samples == null ? Clock.UNKNOWN : samples.clock();
    }

    public List<Entry> queues() {
        return queues.values();
    }

    /** The index in {@link #queues} of an event's queue. */
    public int queue(Span span, Entry event) {
        int queue = queues.indexOf(span.deviceAndQueue(event), span.stream(event));
        if (queue >= 0) return queue;
        throw missing(
                event,
                "queue " + event.get(span.queue()) + " of device " + span.device(event) + " with stream "
                        + Long.toUnsignedString(span.stream(event)));
    }

    public List<Entry> executables() {
        return executables.values();
    }

    public List<Entry> functions() {
        List<Entry> records = new ArrayList<>();
        for (Function function : functions.values()) records.add(function.record());
        return records;
    }

    /** A function's recorded name, which may be empty, or null if the function was not recorded. */
    public @Nullable Name functionName(long executable, long ordinal) {
        Function function = functions.get(ordinal, executable);
        return function == null ? null : function.name();
    }

    /** The key of the function that an event ran. */
    public Name key(Span span, Entry event) {
        return key(event, span.device(event), span.executable(event), span.function(event));
    }

    /** A function's name, or one made from its ids if it has none. {@code user} is the record that refers to it. */
    public Name key(Entry user, long device, long executable, long ordinal) {
        Name name = functionName(executable, ordinal);
        if (name == null)
            throw missing(user, "function " + ordinal + " of executable " + Long.toUnsignedString(executable));
        if (!name.isEmpty()) return name;
        return Name.of((device == Field.NONE ? "" : "device" + device + "/") + anyKey(executable, ordinal));
    }

    /** A function's name, or one made from its ids if it has none or was not recorded. */
    public Name anyKey(long executable, long ordinal) {
        Name name = functionName(executable, ordinal);
        if (name != null && !name.isEmpty()) return name;
        return Name.of("executable" + Long.toUnsignedString(executable) + "#" + ordinal);
    }

    /** The key of the function that a command dispatches, or else the kind of command. */
    public Name commandKey(Entry command) {
        long executable = command.get(CommandRecord.EXECUTABLE);
        long function = command.get(CommandRecord.FUNCTION);
        if (command.get(CommandRecord.TYPE) != CommandRecord.DISPATCH || executable == 0 || function == Field.NONE) {
            return command.label(CommandRecord.TYPE);
        }
        Entry owner = commandBuffers().get(commandBuffer(command, command.get(CommandRecord.COMMAND_BUFFER)));
        return key(command, owner.get(CommandBufferRecord.DEVICE), executable, function);
    }

    public List<Entry> commandBuffers() {
        return commandBuffers.values();
    }

    /** The index in {@link #commandBuffers}, or -1. */
    public int findCommandBuffer(long id) {
        return commandBuffers.indexOf(id, 0);
    }

    /** The index in {@link #commandBuffers} of one that {@code user} refers to. */
    public int commandBuffer(Entry user, long id) {
        int index = findCommandBuffer(id);
        if (index < 0) throw missing(user, "command buffer " + Long.toUnsignedString(id));
        return index;
    }

    /** The number of commands in all command buffers. */
    public long commandCount() {
        return commandCount;
    }

    /** The descriptor of a sample's value number {@code index}. */
    public Entry metric(Entry sample, int index) {
        long id = MetricSample.metric(sample, index);
        Entry metric = metrics.get(id, sample.get(MetricSample.SOURCE));
        if (metric == null) throw missing(sample, "metric " + Long.toUnsignedString(id));
        return metric;
    }

    /** The error for a record that refers to {@code what}, of which the bundle has no record. */
    public InputException missing(Entry user, String what) {
        return bundle.error("is incomplete: the " + user.content().label() + " record at byte " + user.position()
                + " refers to " + what + ", which was not recorded");
    }

    private void check(Entry record) {
        if (record.content() == Content.COMMAND_OPERATIONS) {
            commandBuffer(record, record.get(CommandRecord.COMMAND_BUFFER));
            if (!blocksAgree(record)) {
                throw bundle.error(
                        "is damaged: the blocks of the command at byte " + record.position() + " contradict its flags");
            }
        } else if (record.content() == Content.EXECUTABLE_FUNCTIONS) {
            long executable = record.get(FunctionRecord.EXECUTABLE);
            if (executables.indexOf(executable, 0) < 0) {
                throw missing(record, "executable " + Long.toUnsignedString(executable));
            }
        }
    }

    private static boolean blocksAgree(Entry command) {
        long block = command.get(CommandRecord.BLOCK);
        long place = command.get(CommandRecord.BLOCK_COMMAND);
        if (command.is(CommandRecord.HAS_BLOCKS)) return block != Field.NONE && place != Field.NONE;
        long targets = command.get(CommandRecord.TARGET_BLOCK) & command.get(CommandRecord.ALTERNATE_BLOCK);
        return (block & place & targets) == Field.NONE;
    }

    private void add(Entry record) {
        switch (record.content()) {
            case COMMAND_OPERATIONS -> commandCount++;
            case DEVICES -> samples(record.get(DeviceRecord.DEVICE)).addDevice(record);
            case CLOCK_CORRELATIONS -> samples(record.get(ClockRecord.DEVICE)).addSample(record);
            case QUEUES -> {
                long queue = KeyTable.pair(record.get(QueueRecord.DEVICE), record.get(QueueRecord.QUEUE));
                queues.computeIfAbsent(queue, record.get(QueueRecord.STREAM), record::snapshot);
            }
            case EXECUTABLES ->
                executables.computeIfAbsent(record.get(ExecutableRecord.EXECUTABLE), 0, record::snapshot);
            case EXECUTABLE_FUNCTIONS ->
                functions.computeIfAbsent(
                        record.get(FunctionRecord.FUNCTION),
                        record.get(FunctionRecord.EXECUTABLE),
                        () -> new Function(record.snapshot(), record.text(FunctionRecord.NAME)));
            case COMMAND_BUFFERS ->
                commandBuffers.computeIfAbsent(record.get(CommandBufferRecord.COMMAND_BUFFER), 0, record::snapshot);
            case DEVICE_METRIC_DESCRIPTORS ->
                metrics.computeIfAbsent(
                        record.get(MetricRecord.METRIC), record.get(MetricRecord.SOURCE), record::snapshot);
            default -> {}
        }
    }

    private ClockSamples samples(long device) {
        return clocks.computeIfAbsent(device, 0, ClockSamples::new);
    }
}
