package dev.wavesmith.iree.report;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Metadata.ExecutableRecord;
import dev.wavesmith.ireeprof.Metadata.FunctionRecord;
import dev.wavesmith.ireeprof.Name;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Columns and members of metadata records that both a report and the export show. */
final class RecordColumns {
    static final String EXECUTABLE = "executable_id flags function_count code_object_hash_present code_object_hash";
    static final String FUNCTION_SHAPE =
            " constant_count binding_count parameter_count workgroup_size function_hash_present function_hash";
    static final String COMMAND_BLOCK = " flags block_structure block_ordinal block_command_ordinal ";
    static final String COMMAND_OPERANDS = """
             executable_id function_ordinal binding_count workgroup_count workgroup_size source_ordinal target_ordinal
            source_offset target_offset length target_block_ordinal alternate_block_ordinal
            """;
    static final String COUNTER_SET =
            "counter_set_id physical_device_ordinal flags counter_count sample_value_count name";
    static final String COUNTER_IDS = "counter_set_id counter_ordinal physical_device_ordinal flags ";
    static final String COUNTER_TEXTS = " sample_value_offset sample_value_count block name description";
    static final String SAMPLE_TICKS = """
             flags device_tick_range_present device_tick_domain='device_tick' start_tick end_tick duration_ticks
            device_tick_range_valid=valid
            """;
    static final String QUEUE_EVENT = " dependency_strategy submission_id command_buffer_id allocation_id" + Event.QUEUE
            + "host_time_ns ready_host_time_ns" + Event.HOST_TIME
            + "wait_count signal_count barrier_count operation_count payload_length";
    static final String MEMORY_EVENT =
            "event_id event_type event_type_value flags result host_time_ns allocation_id" + Event.HOST_TIME + """
            pool_id backing_id submission_id physical_device_ordinal queue_ordinal frontier_entry_count memory_type
            buffer_usage offset length alignment externally_owned pool_stats_available pool_bytes_reserved
            pool_bytes_free pool_bytes_committed pool_budget_limit pool_reservation_count pool_slab_count
            """;

    private RecordColumns() {}

    static Columns<Event> executable() {
        return Event.columns(Content.EXECUTABLES)
                .text("code_object_hash", e -> hash(e.record, ExecutableRecord.HAS_HASH, ExecutableRecord.HASH));
    }

    static Columns<Event> function() {
        return Event.columns(Content.EXECUTABLE_FUNCTIONS)
                .text("function_hash", e -> hash(e.record, FunctionRecord.HAS_HASH, FunctionRecord.HASH));
    }

    /** Appends some of a counter sample's values as a JSON array. */
    static void appendValues(TextBuffer out, Entry sample, long first, long count) {
        out.append('[');
        for (int i = 0; i < count; i++) {
            if (i > 0) out.append(',');
            out.appendUnsigned(sample.tailWord((int) first + i));
        }
        out.append(']');
    }

    private static @Nullable Name hash(Entry record, Field present, Field words) {
        if (!record.is(present)) return null;
        HexFormat hex = HexFormat.of();
        return Name.of(hex.toHexDigits(record.get(words.element(0))) + hex.toHexDigits(record.get(words.element(1))));
    }
}
