package dev.wavesmith.ireeprof;

/** The records that describe what events refer to. Fields carry the names that iree-profile exports. */
public final class Metadata {
    private Metadata() {}

    public interface DeviceRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field HAS_UUID = LAYOUT.flag("physical_device_uuid_present", FLAGS, 0);
        /** Set by ROCm's hrx-system, whose record is one word longer and ends in the ticks per second. */
        Field HAS_TICK_RATE = LAYOUT.flag("timestamp_frequency_present", FLAGS, 1);

        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE_COUNT = LAYOUT.u32("queue_count");
        Field UUID = LAYOUT.u64("physical_device_uuid", 2);

        /** The ticks per second that the record states, or 0. */
        static long tickRate(Entry device) {
            return device.is(HAS_TICK_RATE) && device.tailSize() >= Long.BYTES ? device.tailWord(0) : 0;
        }
    }

    public interface QueueRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field QUEUE = LAYOUT.u32("queue_ordinal");
        Field STREAM = LAYOUT.u64("stream_id");
    }

    public interface ExecutableRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field HAS_HASH = LAYOUT.flag("code_object_hash_present", FLAGS, 0);
        Field EXECUTABLE = LAYOUT.u64("executable_id");
        Field FUNCTION_COUNT = LAYOUT.u32("function_count");
        Field HASH = LAYOUT.u64("code_object_hash", 2);
    }

    /** The code object's image is the record's {@link Entry#tail}. */
    public interface CodeObjectRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field EXECUTABLE = LAYOUT.u64("executable_id");
        Field CODE_OBJECT = LAYOUT.u64("code_object_id");
        Field DATA_LENGTH = LAYOUT.counts(LAYOUT.u64("data_length"), 1);
        Field HASH = LAYOUT.u64("code_object_hash", 2);
    }

    public interface LoadRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field EXECUTABLE = LAYOUT.u64("executable_id");
        Field CODE_OBJECT = LAYOUT.u64("code_object_id");
        Field DELTA = LAYOUT.i64("load_delta");
        Field SIZE = LAYOUT.u64("load_size");
    }

    public interface FunctionRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field HAS_HASH = LAYOUT.flag("function_hash_present", FLAGS, 0);
        Field EXECUTABLE = LAYOUT.u64("executable_id");
        Field FUNCTION = LAYOUT.u32("function_ordinal");
        Field CONSTANTS = LAYOUT.u32("constant_count");
        Field BINDINGS = LAYOUT.u32("binding_count");
        Field PARAMETERS = LAYOUT.u32("parameter_count");
        Field WORKGROUP_SIZE = LAYOUT.u32("workgroup_size", 3);
        Field NAME = LAYOUT.text("name");
        Field HASH = LAYOUT.u64("function_hash", 2);
    }

    public interface CommandBufferRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
        Field MODE = LAYOUT.u64("mode");
        Field CATEGORIES = LAYOUT.u64("command_categories");
        Field AFFINITY = LAYOUT.u64("queue_affinity");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
    }

    public interface CommandRecord {
        long DISPATCH = 2;
        long FILL = 3;
        long COPY = 4;
        long UPDATE = 5;
        long BRANCH = 7;
        long CONDITIONAL_BRANCH = 8;

        Layout LAYOUT = Layout.ofRecord();
        Field TYPE = LAYOUT.code(
                "op", new Labels("unknown barrier dispatch fill copy update profile_marker branch cond_branch return"));
        Field FLAGS = LAYOUT.u32("flags");
        Field HAS_BLOCKS = LAYOUT.flag("block_structure", FLAGS, 6);
        Field INDEX = LAYOUT.u32("command_index");
        Field COMMAND_BUFFER = LAYOUT.u64("command_buffer_id");
        Field BLOCK = LAYOUT.u32("block_ordinal");
        Field BLOCK_COMMAND = LAYOUT.u32("block_command_ordinal");
        Field EXECUTABLE = LAYOUT.u64("executable_id");
        Field FUNCTION = LAYOUT.u32("function_ordinal");
        Field BINDINGS = LAYOUT.u32("binding_count");
        Field WORKGROUP_COUNT = LAYOUT.u32("workgroup_count", 3);
        Field WORKGROUP_SIZE = LAYOUT.u32("workgroup_size", 3);
        Field SOURCE_OFFSET = LAYOUT.u64("source_offset");
        Field TARGET_OFFSET = LAYOUT.u64("target_offset");
        Field LENGTH = LAYOUT.u64("length");
        Field SOURCE = LAYOUT.u32("source_ordinal");
        Field TARGET = LAYOUT.u32("target_ordinal");
        Field TARGET_BLOCK = LAYOUT.u32("target_block_ordinal");
        Field ALTERNATE_BLOCK = LAYOUT.u32("alternate_block_ordinal");
        Field RESERVED = LAYOUT.u32("reserved");
    }

    /** A device tick and the host's clocks, read at nearly the same moment. */
    public interface ClockRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field HAS_TICK = LAYOUT.flag("device_tick_present", FLAGS, 0);
        Field HAS_CPU_TIME = LAYOUT.flag("host_cpu_timestamp_present", FLAGS, 1);
        Field HAS_BRACKET = LAYOUT.flag("host_time_present", FLAGS, 3);
        Field UNALIGNED = LAYOUT.flag("device_tick_unaligned", FLAGS, 4);
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field SAMPLE = LAYOUT.u64("sample_id");
        Field TICK = LAYOUT.u64("device_tick");
        Field CPU_TIME = LAYOUT.u64("host_cpu_timestamp_ns");
        Field SYSTEM_TIME = LAYOUT.u64("host_system_timestamp");
        Field SYSTEM_FREQUENCY = LAYOUT.u64("host_system_frequency_hz");
        Field BEGIN = LAYOUT.i64("host_time_begin_ns");
        Field END = LAYOUT.i64("host_time_end_ns");
    }

    public interface CounterSetRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field SET = LAYOUT.u64("counter_set_id");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field COUNTER_COUNT = LAYOUT.u32("counter_count");
        Field VALUE_COUNT = LAYOUT.u32("sample_value_count");
        Field NAME = LAYOUT.text("name");
    }

    /** A counter's value is the sum of a range of each sample's values. */
    public interface CounterRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field UNIT = LAYOUT.code("unit", new Labels("none count cycles bytes"));
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field SET = LAYOUT.u64("counter_set_id");
        Field COUNTER = LAYOUT.u32("counter_ordinal");
        Field VALUE_OFFSET = LAYOUT.u32("sample_value_offset");
        Field VALUE_COUNT = LAYOUT.u32("sample_value_count");
        Field BLOCK = LAYOUT.text("block");
        Field NAME = LAYOUT.text("name");
        Field DESCRIPTION = LAYOUT.text("description");
    }

    public interface MetricSourceRecord {
        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field SOURCE = LAYOUT.u64("source_id");
        Field DEVICE = LAYOUT.u32("physical_device_ordinal");
        Field DEVICE_CLASS =
                LAYOUT.code("device_class", new Labels("none cpu gpu npu").with(Integer.MAX_VALUE, "other"));
        Field KIND = LAYOUT.u32("source_kind");
        Field REVISION = LAYOUT.u32("source_revision");
        Field METRIC_COUNT = LAYOUT.u32("metric_count");
        Field NAME = LAYOUT.text("name");
    }

    public interface MetricRecord {
        int SIGNED = 1;
        int UNSIGNED = 2;
        int DOUBLE = 3;

        Labels UNITS = new Labels(
                "none count hz bytes bytes_per_second millipercent millidegrees_celsius microwatts microjoules"
                        + " bitfield enum",
                "");
        Labels PLOT_HINTS =
                new Labels("none number memory percentage frequency temperature power energy bandwidth", "");

        Layout LAYOUT = Layout.ofRecord();
        Field FLAGS = LAYOUT.u32("flags");
        Field SOURCE = LAYOUT.u64("source_id");
        Field METRIC = LAYOUT.u64("metric_id");
        Field PRODUCER_SPECIFIC = LAYOUT.flag("producer_specific", METRIC, 63);
        Field UNIT = LAYOUT.code("unit", UNITS);
        Field VALUE_KIND = LAYOUT.code("value_kind", new Labels("none i64 u64 f64", ""));
        Field SEMANTIC = LAYOUT.code("semantic", new Labels("none instant average cumulative delta state", ""));
        Field PLOT_HINT = LAYOUT.code("plot_hint", PLOT_HINTS);
        Field NAME = LAYOUT.text("name");
        Field DESCRIPTION = LAYOUT.text("description");
    }
}
