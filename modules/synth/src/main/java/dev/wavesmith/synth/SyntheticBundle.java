package dev.wavesmith.synth;

import dev.wavesmith.base.OutputFile;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.ireeprof.BundleWriter;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Events.CounterSample;
import dev.wavesmith.ireeprof.Events.DispatchEvent;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.Events.MetricSample;
import dev.wavesmith.ireeprof.Events.QueueDeviceEvent;
import dev.wavesmith.ireeprof.Events.QueueEvent;
import dev.wavesmith.ireeprof.Events.RegionEvent;
import dev.wavesmith.ireeprof.Events.Relationship;
import dev.wavesmith.ireeprof.Events.TraceRecord;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Layout;
import dev.wavesmith.ireeprof.MemoryOperation;
import dev.wavesmith.ireeprof.Metadata.ClockRecord;
import dev.wavesmith.ireeprof.Metadata.CodeObjectRecord;
import dev.wavesmith.ireeprof.Metadata.CommandBufferRecord;
import dev.wavesmith.ireeprof.Metadata.CommandRecord;
import dev.wavesmith.ireeprof.Metadata.CounterRecord;
import dev.wavesmith.ireeprof.Metadata.CounterSetRecord;
import dev.wavesmith.ireeprof.Metadata.DeviceRecord;
import dev.wavesmith.ireeprof.Metadata.ExecutableRecord;
import dev.wavesmith.ireeprof.Metadata.FunctionRecord;
import dev.wavesmith.ireeprof.Metadata.LoadRecord;
import dev.wavesmith.ireeprof.Metadata.MetricRecord;
import dev.wavesmith.ireeprof.Metadata.MetricSourceRecord;
import dev.wavesmith.ireeprof.Metadata.QueueRecord;
import dev.wavesmith.ireeprof.QueueOperation;
import dev.wavesmith.ireeprof.Span;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes a synthetic IREE profile: the steps of a made-up decode loop, in the shapes that IREE's drivers record. Ids
 * and times never repeat, and the same seed gives the same bytes.
 */
public final class SyntheticBundle {
    /** What most of the bundle consists of. */
    public enum Shape {
        /** Spans and regions of the task driver, for one reused command buffer. */
        CPU,
        /** Dispatch events of one reused command buffer, on two queues. */
        GPU,
        /** As {@link #GPU}, but with a counter sample for each dispatch, and device metrics. */
        COUNTERS,
        /** Allocations with random lifetimes. */
        ALLOCATIONS
    }

    private static final List<String> FUNCTIONS = List.of(
            "decode$async_dispatch_0_rms_norm_4096_f16",
            "decode$async_dispatch_1_matmul_1x12288x4096_f16",
            "decode$async_dispatch_2_elementwise_rope_32x128_f16",
            "decode$async_dispatch_3_attention_32x1x128_f16",
            "decode$async_dispatch_4_softmax_32x2048_f32",
            "decode$async_dispatch_5_matmul_1x4096x4096_f16",
            "decode$async_dispatch_6_elementwise_silu_11008_f16",
            "decode$async_dispatch_7_matmul_1x4096x11008_f16");
    private static final long[] NANOS = {4_000, 90_000, 3_000, 40_000, 9_000, 35_000, 2_500, 80_000};
    private static final List<String> COUNTERS = List.of("SQ_WAVES", "SQ_INSTS_VALU", "SQ_INSTS_LDS", "TCC_MISS");
    private static final int VALUES_PER_COUNTER = 4;
    private static final int TRACED = 1;
    private static final int QUEUES = 2;
    private static final int STEPS_PER_FLUSH = 4;
    private static final int NANOS_PER_TICK = 10;
    private static final long FIRST_TICK = 77_000_000_000_000L;
    private static final long FIRST_NANO = 1_400_000_000_000L;
    private static final int LIVE_ALLOCATIONS = 64;
    private static final int SCRATCH_BYTES = 1 << 16;
    private static final long POOL = 0x5581_C0DE_0040L;

    @SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
    private record Step(long submission, int queue, long submitted, long[] starts, long[] ends) {
        long end() {
            return ends[ends.length - 1];
        }
    }

    private final Shape shape;
    private final SplittableRandom random;
    private final int commands;
    private final long[] nanos = NANOS.clone();
    private final long[] live = new long[LIVE_ALLOCATIONS];
    private BundleWriter out = new BundleWriter(OutputStream.nullOutputStream());
    private byte[] codeObject = {};
    private byte[] trace = {};
    private long now = FIRST_NANO;
    private long submissions;
    private long events;
    private long clockSamples;

    /** A model of so many layers, each of which dispatches every function once. */
    public SyntheticBundle(Shape shape, int layers, long seed) {
        this.shape = shape;
        this.random = new SplittableRandom(seed);
        this.commands = layers * FUNCTIONS.size();
    }

    /** Scales the time of the functions whose names hold {@code word}. */
    public SyntheticBundle scale(String word, double factor) {
        for (int i = 0; i < nanos.length; i++) {
            if (FUNCTIONS.get(i).contains(word)) nanos[i] = Math.round((double) nanos[i] * factor);
        }
        return this;
    }

    /** Gives the first matmul a thread trace that {@link SyntheticCapture} made of a code object. */
    public SyntheticBundle traced(byte[] image, byte[] tokens) {
        codeObject = image.clone();
        trace = tokens.clone();
        return this;
    }

    /** Writes as many steps as make at least {@code bytes}. */
    public Path write(Path file, long bytes) {
        OutputFile.write(file, List.of(), stream -> {
            out = new BundleWriter(stream);
            begin();
            while (out.written() < bytes) flush();
            sampleClock();
            out.frame(Content.SESSION_END).close();
        });
        return file;
    }

    private void begin() {
        out.frame(Content.SESSION_BEGIN).frame(Content.DEVICES).record().set(DeviceRecord.QUEUE_COUNT, QUEUES);
        out.frame(Content.QUEUES);
        for (int queue = 0; queue < QUEUES; queue++) out.record().set(QueueRecord.QUEUE, queue);
        out.frame(Content.EXECUTABLES).record().set(ExecutableRecord.EXECUTABLE, 1);
        out.set(ExecutableRecord.FUNCTION_COUNT, FUNCTIONS.size()).frame(Content.EXECUTABLE_FUNCTIONS);
        for (int i = 0; i < FUNCTIONS.size(); i++) {
            out.record().set(FunctionRecord.EXECUTABLE, 1).set(FunctionRecord.FUNCTION, i);
            out.set(FunctionRecord.NAME, FUNCTIONS.get(i));
        }
        describeCommands();
        if (shape == Shape.COUNTERS) describeCounters();
        sampleClock();
    }

    private void describeCommands() {
        out.frame(Content.COMMAND_BUFFERS).record().set(CommandBufferRecord.COMMAND_BUFFER, 1);
        out.frame(Content.COMMAND_OPERATIONS);
        for (int i = 0; i < commands; i++) {
            out.record().set(CommandRecord.TYPE, CommandRecord.DISPATCH).set(CommandRecord.INDEX, i);
            out.set(CommandRecord.BLOCK, Field.NONE).set(CommandRecord.BLOCK_COMMAND, Field.NONE);
            out.set(CommandRecord.TARGET_BLOCK, Field.NONE).set(CommandRecord.ALTERNATE_BLOCK, Field.NONE);
            setWork(CommandRecord.LAYOUT, i);
        }
    }

    private void describeCounters() {
        out.frame(Content.COUNTER_SETS).record().set(CounterSetRecord.SET, 1);
        out.set(CounterSetRecord.COUNTER_COUNT, COUNTERS.size());
        out.set(CounterSetRecord.VALUE_COUNT, (long) COUNTERS.size() * VALUES_PER_COUNTER);
        out.set(CounterSetRecord.NAME, "synthetic.pmc").frame(Content.COUNTERS);
        for (int i = 0; i < COUNTERS.size(); i++) {
            String name = COUNTERS.get(i);
            out.record().set(CounterRecord.SET, 1).set(CounterRecord.COUNTER, i).set(CounterRecord.UNIT, 1);
            out.set(CounterRecord.VALUE_OFFSET, (long) i * VALUES_PER_COUNTER)
                    .set(CounterRecord.VALUE_COUNT, VALUES_PER_COUNTER);
            out.set(CounterRecord.BLOCK, name.substring(0, name.indexOf('_'))).set(CounterRecord.NAME, name);
        }
        out.frame(Content.DEVICE_METRIC_SOURCES).record().set(MetricSourceRecord.SOURCE, 1);
        out.set(MetricSourceRecord.METRIC_COUNT, 1).set(MetricSourceRecord.NAME, "synthetic.metrics");
        out.frame(Content.DEVICE_METRIC_DESCRIPTORS)
                .record()
                .set(MetricRecord.SOURCE, 1)
                .set(MetricRecord.METRIC, -1);
        out.set(MetricRecord.VALUE_KIND, MetricRecord.DOUBLE).set(MetricRecord.NAME, "load");
    }

    private void sampleClock() {
        if (shape == Shape.CPU) return;
        out.frame(Content.CLOCK_CORRELATIONS).record().set(ClockRecord.SAMPLE, ++clockSamples);
        out.set(ClockRecord.HAS_TICK, 1).set(ClockRecord.HAS_CPU_TIME, 1).set(ClockRecord.HAS_BRACKET, 1);
        out.set(ClockRecord.TICK, tick(now)).set(ClockRecord.CPU_TIME, now + random.nextInt(NANOS_PER_TICK));
        out.set(ClockRecord.BEGIN, now - 500).set(ClockRecord.END, now + 500);
    }

    private void flush() {
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < STEPS_PER_FLUSH; i++) steps.add(nextStep());
        out.frame(Content.QUEUE_EVENTS);
        for (Step step : steps) {
            event(Span.QUEUE, step, step.submitted, step.starts[0] - 1000).set(QueueEvent.OPERATIONS, commands);
            out.set(QueueEvent.TYPE, QueueOperation.EXECUTE.code());
        }
        out.frame(Content.MEMORY_EVENTS);
        for (Step step : steps) allocate(step, shape == Shape.ALLOCATIONS ? commands : 1);
        if (shape == Shape.CPU) runOnHost(steps);
        else for (Step step : steps) runOnDevice(step);
    }

    private Step nextStep() {
        int count = shape == Shape.ALLOCATIONS ? FUNCTIONS.size() : commands;
        long[] starts = new long[count];
        long[] ends = new long[count];
        now += random.nextInt(20_000, 60_000);
        long submitted = now;
        now += 5_000;
        for (int i = 0; i < count; i++) {
            long usual = nanos[i % nanos.length];
            starts[i] = now + random.nextInt(500, 1500);
            ends[i] = starts[i] + usual + (long) (random.nextExponential() * (double) usual / 20);
            now = ends[i];
        }
        submissions++;
        return new Step(submissions, (int) (submissions % QUEUES), submitted, starts, ends);
    }

    private void runOnHost(List<Step> steps) {
        out.frame(Content.HOST_EXECUTION_EVENTS);
        for (Step step : steps) {
            for (int i = 0; i < commands; i++) {
                event(Span.HOST, step, step.starts[i], step.ends[i])
                        .set(HostEvent.TYPE, QueueOperation.DISPATCH.code());
                out.set(HostEvent.COMMAND, i).set(HostEvent.OPERATIONS, 1).set(HostEvent.TILES, 16);
                out.set(HostEvent.TILE_TIME, 3 * (step.ends[i] - step.starts[i]));
                setWork(HostEvent.LAYOUT, i);
            }
            event(Span.HOST, step, step.starts[0], step.end()).set(HostEvent.TYPE, QueueOperation.EXECUTE.code());
            out.set(HostEvent.COMMAND, Field.NONE).set(HostEvent.FUNCTION, Field.NONE);
        }
        out.frame(Content.COMMAND_REGION_EVENTS);
        for (Step step : steps) {
            for (int i = 0; i < commands; i++) {
                event(Span.REGION, step, step.starts[i], step.ends[i]).set(RegionEvent.INDEX, i);
                out.set(RegionEvent.NEXT_INDEX, i + 1 < commands ? i + 1 : -1).set(RegionEvent.DISPATCHES, 1);
            }
        }
    }

    private void runOnDevice(Step step) {
        out.frame(Content.DISPATCH_EVENTS);
        for (int i = 0; i < step.starts.length; i++) {
            event(Span.DISPATCH, step, tick(step.starts[i]), tick(step.ends[i])).set(DispatchEvent.COMMAND, i);
            setWork(DispatchEvent.LAYOUT, i);
        }
        long firstEvent = events - step.starts.length + 1;
        if (shape == Shape.COUNTERS) sampleCounters(step, firstEvent);
        if (step.submission == 1 && trace.length > 0) writeTrace(step, firstEvent + TRACED);
        out.frame(Content.QUEUE_DEVICE_EVENTS);
        event(Span.QUEUE_DEVICE, step, tick(step.starts[0]), tick(step.end()));
        out.set(QueueDeviceEvent.TYPE, QueueOperation.EXECUTE.code()).set(QueueDeviceEvent.OPERATIONS, commands);
        out.frame(Content.EVENT_RELATIONSHIPS).record().set(Relationship.RELATIONSHIP, step.submission);
        out.set(Relationship.KIND, 2).set(Relationship.QUEUE, step.queue);
        out.set(Relationship.SOURCE_TYPE, 1).set(Relationship.SOURCE, step.submission);
        out.set(Relationship.TARGET_TYPE, 7).set(Relationship.TARGET, events);
    }

    private void writeTrace(Step step, long event) {
        out.frame(Content.EXECUTABLE_CODE_OBJECTS).record().set(CodeObjectRecord.EXECUTABLE, 1);
        out.set(CodeObjectRecord.CODE_OBJECT, 1).set(CodeObjectRecord.DATA_LENGTH, codeObject);
        out.frame(Content.EXECUTABLE_CODE_OBJECT_LOADS).record().set(LoadRecord.EXECUTABLE, 1);
        out.set(LoadRecord.CODE_OBJECT, 1).set(LoadRecord.DELTA, SyntheticCapture.LOAD_ADDRESS);
        out.set(
                LoadRecord.SIZE,
                CodeObject.of("the traced code", MemorySegment.ofArray(codeObject))
                        .loadedSize());
        out.frame(Content.EXECUTABLE_TRACES).record().set(TraceRecord.FORMAT, TraceRecord.AMDGPU_ATT);
        out.set(TraceRecord.TRACE, 1).set(TraceRecord.DISPATCH, event).set(TraceRecord.QUEUE, step.queue);
        out.set(TraceRecord.SUBMISSION, step.submission).set(TraceRecord.COMMAND_BUFFER, 1);
        out.set(TraceRecord.COMMAND, TRACED).set(TraceRecord.EXECUTABLE, 1).set(TraceRecord.FUNCTION, TRACED);
        out.set(TraceRecord.DATA_LENGTH, trace);
    }

    private void sampleCounters(Step step, long firstEvent) {
        out.frame(Content.COUNTER_SAMPLES);
        for (int i = 0; i < commands; i++) {
            event(Span.COUNTER, step, tick(step.starts[i]), tick(step.ends[i])).set(CounterSample.HAS_TICKS, 1);
            out.set(CounterSample.SAMPLE, firstEvent + i).set(CounterSample.DISPATCH, firstEvent + i);
            out.set(CounterSample.SET, 1).set(CounterSample.SCOPE, 1).set(CounterSample.COMMAND, i);
            out.set(CounterSample.EXECUTABLE, 1).set(CounterSample.FUNCTION, i % FUNCTIONS.size());
            int values = COUNTERS.size() * VALUES_PER_COUNTER;
            out.set(CounterSample.VALUE_COUNT, values);
            for (int value = 0; value < values; value++)
                out.append(random.nextLong(step.ends[i] - step.starts[i]) * 17);
        }
        out.frame(Content.DEVICE_METRIC_SAMPLES).record().set(MetricSample.SAMPLE, step.submission);
        out.set(MetricSample.SOURCE, 1).set(MetricSample.BEGIN, step.end()).set(MetricSample.END, step.end() + 900);
        out.set(MetricSample.VALUE_COUNT, 1)
                .append(-1)
                .append(Double.doubleToLongBits(random.nextDouble()))
                .append(0);
    }

    /** Each allocation is reserved, materialized and given to a queue. It replaces a random older one. */
    private void allocate(Step step, int count) {
        for (int i = 0; i < count; i++) {
            int slot = random.nextInt(count == 1 ? 1 : LIVE_ALLOCATIONS);
            long time = step.submitted + i;
            if (live[slot] != 0) {
                memoryEvent(MemoryOperation.QUEUE_DEALLOCA, live[slot], step, time);
                memoryEvent(MemoryOperation.POOL_RELEASE, live[slot], step, time);
            }
            live[slot] = (step.submission - 1) * count + i + 1;
            memoryEvent(MemoryOperation.POOL_RESERVE, live[slot], step, time);
            memoryEvent(MemoryOperation.POOL_MATERIALIZE, live[slot], step, time);
            memoryEvent(MemoryOperation.QUEUE_ALLOCA, live[slot], step, time);
        }
    }

    private void memoryEvent(MemoryOperation operation, long allocation, Step step, long time) {
        out.record().set(MemoryEvent.TYPE, operation.code()).set(MemoryEvent.RESERVATION, 1);
        out.set(MemoryEvent.EVENT, ++events).set(MemoryEvent.TIME, time).set(MemoryEvent.ALLOCATION, allocation);
        out.set(MemoryEvent.POOL, POOL)
                .set(MemoryEvent.SUBMISSION, step.submission)
                .set(MemoryEvent.QUEUE, step.queue);
        out.set(MemoryEvent.LENGTH, SCRATCH_BYTES * (1 + allocation % 7)).set(MemoryEvent.ALIGNMENT, 256);
    }

    private BundleWriter event(Span span, Step step, long start, long end) {
        out.record()
                .set(span.queue(), step.queue)
                .set(span.submission(), step.submission)
                .set(span.commandBuffer(), 1);
        if (span.id() != null) out.set(span.id(), ++events);
        return out.set(span.start(), start).set(span.end(), end);
    }

    private void setWork(Layout layout, int command) {
        int function = command % FUNCTIONS.size();
        out.set(layout.field("command_buffer_id").orElseThrow(), 1)
                .set(layout.field("executable_id").orElseThrow(), 1);
        out.set(layout.field("function_ordinal").orElseThrow(), function);
        Field count = layout.field("workgroup_count").orElseThrow();
        Field size = layout.field("workgroup_size").orElseThrow();
        for (int axis = 0; axis < count.count(); axis++) {
            out.set(count.element(axis), axis == 0 ? 16L << function : 1).set(size.element(axis), axis == 0 ? 256 : 1);
        }
    }

    private static long tick(long nanos) {
        return FIRST_TICK + (nanos - FIRST_NANO) / NANOS_PER_TICK;
    }
}
