package dev.wavesmith.ireeprof;

/** The records of what happened. Fields carry the names that iree-profile exports. */
public final class Events {
    private Events() {}

    /** A dispatch as the device timed it. Its queue is its frame's. */
    public interface DispatchEvent {
        Layout LAYOUT = Layout.ofRecord();
        Field DEVICE = LAYOUT.include(Frame.DEVICE);
        Field QUEUE = LAYOUT.include(Frame.QUEUE);
        Field STREAM = LAYOUT.include(Frame.STREAM);
        Field FLAGS = LAYOUT.u32("flags");
        Field EVENT = LAYOUT.u64("event_id");
        Field SUBMISSION = LAYOUT.u64("submission_id");
        Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
        Field EXECUTABLE = LAYOUT.u64("executable_id");
        Field COMMAND = LAYOUT.u32("command_index");
        Field FUNCTION = LAYOUT.u32("function_ordinal");
        Field WORKGROUP_COUNT = LAYOUT.u32("workgroup_count", 3);
        Field WORKGROUP_SIZE = LAYOUT.u32("workgroup_size", 3);
        Field START = LAYOUT.u64("start_tick");
        Field END = LAYOUT.u64("end_tick");
    }

    /** A queue operation as the host saw it: when it was submitted, and when its waits were met. */
    public interface QueueEvent {
        Labels STRATEGIES = new Labels("none inline device_barrier software_defer");

        Layout LAYOUT = Layout.ofRecord();
        Field TYPE = LAYOUT.code("op", QueueOperation.LABELS);
        Field FLAGS = LAYOUT.u32("flags");
        Field STRATEGY = LAYOUT.code("dependency_strategy", STRATEGIES);
        Field EVENT = LAYOUT.u64("event_id");
        Field SUBMITTED = LAYOUT.i64("host_time_ns");
        Field SUBMISSION = LAYOUT.u64("submission_id");
        Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
        Field ALLOCATION = LAYOUT.u64("allocation_id");
        Field STREAM = LAYOUT.u64("stream_id");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE = LAYOUT.u32("queue_ordinal");
        Field WAITS = LAYOUT.u32("wait_count");
        Field SIGNALS = LAYOUT.u32("signal_count");
        Field BARRIERS = LAYOUT.u32("barrier_count");
        Field OPERATIONS = LAYOUT.u32("operation_count");
        Field PAYLOAD = LAYOUT.u64("payload_length");
        Field READY = LAYOUT.i64("ready_host_time_ns");
    }

    /** A queue operation as the device timed it. */
    public interface QueueDeviceEvent {
        Layout LAYOUT = Layout.ofRecord();
        Field TYPE = LAYOUT.code("op", QueueOperation.LABELS);
        Field FLAGS = LAYOUT.u32("flags");
        Field EVENT = LAYOUT.u64("event_id");
        Field SUBMISSION = LAYOUT.u64("submission_id");
        Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
        Field ALLOCATION = LAYOUT.u64("allocation_id");
        Field STREAM = LAYOUT.u64("stream_id");
        Field PAYLOAD = LAYOUT.u64("payload_length");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE = LAYOUT.u32("queue_ordinal");
        Field OPERATIONS = LAYOUT.u32("operation_count");
        Field START = LAYOUT.u64("start_tick");
        Field END = LAYOUT.u64("end_tick");
    }

    /** A queue operation or a dispatch that ran on the host's CPUs. */
    public interface HostEvent {
        Layout LAYOUT = Layout.ofRecord();
        Field TYPE = LAYOUT.code("op", QueueOperation.LABELS);
        Field FLAGS = LAYOUT.u32("flags");
        Field OF_COMMAND_BUFFER = LAYOUT.flag("of_command_buffer", FLAGS, 0);
        Field DEFERRED = LAYOUT.flag("deferred", FLAGS, 2);
        Field STATUS = LAYOUT.u32("status_code");
        Field EVENT = LAYOUT.u64("event_id");
        Field SUBMISSION = LAYOUT.u64("submission_id");
        Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
        Field EXECUTABLE = LAYOUT.u64("executable_id");
        Field ALLOCATION = LAYOUT.u64("allocation_id");
        Field STREAM = LAYOUT.u64("stream_id");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE = LAYOUT.u32("queue_ordinal");
        Field COMMAND = LAYOUT.u32("command_index");
        Field FUNCTION = LAYOUT.u32("function_ordinal");
        Field WORKGROUP_COUNT = LAYOUT.u32("workgroup_count", 3);
        Field WORKGROUP_SIZE = LAYOUT.u32("workgroup_size", 3);
        Field START = LAYOUT.i64("start_host_time_ns");
        Field END = LAYOUT.i64("end_host_time_ns");
        Field PAYLOAD = LAYOUT.u64("payload_length");
        Field TILES = LAYOUT.u64("tile_count");
        Field TILE_TIME = LAYOUT.i64("tile_duration_sum_ns");
        Field OPERATIONS = LAYOUT.u32("operation_count");
    }

    /** The commands between two barriers, as the host's task scheduler ran them. */
    public interface RegionEvent {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field EVENT = LAYOUT.u64("event_id");
        Field SUBMISSION = LAYOUT.u64("submission_id");
        Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
        Field STREAM = LAYOUT.u64("stream_id");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE = LAYOUT.u32("queue_ordinal");
        Field BLOCK_SEQUENCE = LAYOUT.u32("block_sequence");
        Field EPOCH = LAYOUT.u32("region_epoch");
        Field INDEX = LAYOUT.i32("region_index");
        Field DISPATCHES = LAYOUT.u32("region_dispatch_count");
        Field TILES = LAYOUT.u32("region_tile_count");
        Field WIDTH = LAYOUT.u32("region_width_bucket");
        Field LOOKAHEAD_WIDTH = LAYOUT.u32("region_lookahead_width_bucket");
        Field USEFUL_DRAINS = LAYOUT.u32("useful_drain_count");
        Field EMPTY_DRAINS = LAYOUT.u32("no_work_drain_count");
        Field TAIL_DRAINS = LAYOUT.skip().u32("tail_count");
        Field TAIL_MIN = LAYOUT.u32("tail_min_tiles");
        Field TAIL_MAX = LAYOUT.u32("tail_max_tiles");
        Field TAIL_BUCKETS = LAYOUT.u32("tail_bucket_counts", 8);
        Field TAIL_START = LAYOUT.i64("tail_first_start_host_time_ns");
        Field TAIL_END = LAYOUT.i64("tail_last_end_host_time_ns");
        Field TAIL_OFFSETS = LAYOUT.i64("tail_start_offset_ns");
        Field TAIL_TIME = LAYOUT.i64("tail_drain_duration_ns");
        Field USEFUL_START = LAYOUT.i64("first_useful_drain_start_host_time_ns");
        Field USEFUL_END = LAYOUT.i64("last_useful_drain_end_host_time_ns");
        Field START = LAYOUT.i64("start_host_time_ns");
        Field END = LAYOUT.i64("end_host_time_ns");
        Field NEXT_INDEX = LAYOUT.i32("next_region_index");
        Field NEXT_TILES = LAYOUT.u32("next_region_tile_count");
        Field NEXT_WIDTH = LAYOUT.u32("next_region_width_bucket");
        Field NEXT_LOOKAHEAD_WIDTH = LAYOUT.u32("next_region_lookahead_width_bucket");
        Field WORKERS = LAYOUT.u32("worker_count");
        Field OLD_WAKE_BUDGET = LAYOUT.i32("old_wake_budget");
        Field NEW_WAKE_BUDGET = LAYOUT.i32("new_wake_budget");
        Field WAKE_DELTA = LAYOUT.i32("wake_delta");
        Field KEEP_ACTIVE = LAYOUT.u32("retention_keep_active_count");
        Field PUBLISH_KEEP_ACTIVE = LAYOUT.u32("retention_publish_keep_active_count");
        Field KEEP_WARM = LAYOUT.u32("retention_keep_warm_count");
    }

    public interface MemoryEvent {
        Layout LAYOUT = Layout.ofRecord();
        Field TYPE = LAYOUT.code("event_type", MemoryOperation.LABELS);
        Field FLAGS = LAYOUT.u32("flags");
        Field RESERVATION = LAYOUT.flag("pool_reservation", FLAGS, 3);
        Field HAS_POOL_STATS = LAYOUT.flag("pool_stats_available", FLAGS, 4);
        Field EXTERNAL = LAYOUT.flag("externally_owned", FLAGS, 5);
        Field RESULT = LAYOUT.u32("result");
        Field EVENT = LAYOUT.u64("event_id");
        Field TIME = LAYOUT.i64("host_time_ns");
        Field ALLOCATION = LAYOUT.u64("allocation_id");
        Field POOL = LAYOUT.u64("pool_id");
        Field BACKING = LAYOUT.u64("backing_id");
        Field SUBMISSION = LAYOUT.u64("submission_id");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE = LAYOUT.u32("queue_ordinal");
        Field FRONTIER_ENTRIES = LAYOUT.u32("frontier_entry_count");
        Field MEMORY_TYPE = LAYOUT.u64("memory_type");
        Field USAGE = LAYOUT.u64("buffer_usage");
        Field OFFSET = LAYOUT.u64("offset");
        Field LENGTH = LAYOUT.u64("length");
        Field ALIGNMENT = LAYOUT.u64("alignment");
        Field POOL_RESERVED = LAYOUT.u64("pool_bytes_reserved");
        Field POOL_FREE = LAYOUT.u64("pool_bytes_free");
        Field POOL_COMMITTED = LAYOUT.u64("pool_bytes_committed");
        Field POOL_BUDGET = LAYOUT.u64("pool_budget_limit");
        Field POOL_RESERVATIONS = LAYOUT.u32("pool_reservation_count");
        Field POOL_SLABS = LAYOUT.u32("pool_slab_count");
    }

    /** A link between two events, or from a submission to an event. */
    public interface Relationship {
        Labels KINDS = new Labels("unknown queue_submission_dispatch queue_submission_queue_device_event"
                + " queue_event_host_execution_event queue_submission_host_execution_event");
        Labels ENDPOINTS = new Labels("unknown queue_submission queue_event dispatch_event command_operation"
                + " memory_event artifact queue_device_event host_execution_event");

        Layout LAYOUT = Layout.ofRecord();
        Field KIND = LAYOUT.code("kind", KINDS);
        Field RELATIONSHIP = LAYOUT.u64("relationship_id");
        Field SOURCE_TYPE = LAYOUT.code("source_type", ENDPOINTS);
        Field TARGET_TYPE = LAYOUT.code("target_type", ENDPOINTS);
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE = LAYOUT.u32("queue_ordinal");
        Field STREAM = LAYOUT.u64("stream_id");
        Field SOURCE = LAYOUT.u64("source_id");
        Field SOURCE_SECONDARY = LAYOUT.u64("source_secondary_id");
        Field TARGET = LAYOUT.u64("target_id");
        Field TARGET_SECONDARY = LAYOUT.u64("target_secondary_id");
    }

    /** One reading of a counter set. Each value is one {@link Entry#tailWord}. */
    public interface CounterSample {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field HAS_TICKS = LAYOUT.flag("device_tick_range_present", FLAGS, 2);
        Field SCOPE = LAYOUT.code("scope", new Labels("none dispatch command_operation device_time_range"));
        Field SAMPLE = LAYOUT.u64("sample_id");
        Field SET = LAYOUT.u64("counter_set_id");
        Field DISPATCH = LAYOUT.u64("dispatch_event_id");
        Field SUBMISSION = LAYOUT.u64("submission_id");
        Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
        Field EXECUTABLE = LAYOUT.u64("executable_id");
        Field STREAM = LAYOUT.u64("stream_id");
        Field START = LAYOUT.u64("start_tick");
        Field END = LAYOUT.u64("end_tick");
        Field COMMAND = LAYOUT.u32("command_index");
        Field FUNCTION = LAYOUT.u32("function_ordinal");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE = LAYOUT.u32("queue_ordinal");
        Field VALUE_COUNT = LAYOUT.counts(LAYOUT.u32("sample_value_count"), Long.BYTES);
    }

    /** One reading of a device's sensors. Each value is three words: a metric id, the value's bits, and flags. */
    public interface MetricSample {
        int VALUE_WORDS = 3;

        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field HAS_TIMESTAMP = LAYOUT.flag("source_timestamp_present", FLAGS, 0);
        Field PARTIAL = LAYOUT.flag("partial", FLAGS, 1);
        Field SAMPLE = LAYOUT.u64("sample_id");
        Field SOURCE = LAYOUT.u64("source_id");
        Field BEGIN = LAYOUT.i64("host_time_begin_ns");
        Field END = LAYOUT.i64("host_time_end_ns");
        Field TIMESTAMP = LAYOUT.u64("source_timestamp");
        Field TIMESTAMP_FREQUENCY = LAYOUT.u64("source_timestamp_frequency_hz");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field VALUE_COUNT = LAYOUT.counts(LAYOUT.u32("value_count"), VALUE_WORDS * Long.BYTES);

        static long metric(Entry sample, int index) {
            return sample.tailWord(index * VALUE_WORDS);
        }

        static long bits(Entry sample, int index) {
            return sample.tailWord(index * VALUE_WORDS + 1);
        }

        static long flags(Entry sample, int index) {
            return Integer.toUnsignedLong((int) sample.tailWord(index * VALUE_WORDS + 2));
        }
    }

    /** One shader engine's trace of a dispatch. It has a chunk to itself, and the trace is its {@link Entry#tail}. */
    public interface TraceRecord {
        long AMDGPU_ATT = 1;

        Layout LAYOUT = Layout.ofRecord();
        Field FORMAT = LAYOUT.code("format", new Labels("none amdgpu_att"));
        Field FLAGS = LAYOUT.u32("flags");
        Field SHADER_ENGINE = LAYOUT.u32("shader_engine");
        Field TRACE = LAYOUT.u64("trace_id");
        Field DISPATCH = LAYOUT.u64("dispatch_event_id");
        Field SUBMISSION = LAYOUT.u64("submission_id");
        Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
        Field EXECUTABLE = LAYOUT.u64("executable_id");
        Field STREAM = LAYOUT.u64("stream_id");
        Field COMMAND = LAYOUT.u32("command_index");
        Field FUNCTION = LAYOUT.u32("function_ordinal");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE = LAYOUT.u32("queue_ordinal");
        Field DATA_LENGTH = LAYOUT.counts(LAYOUT.u64("data_length"), 1);
    }
}
