package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.program.Kernel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Compares how two kernels start: their target, and what their descriptors put in the registers and the mode. */
final class Headers {
    /** The descriptor's fields that decide a wave's first state. */
    private static final List<String> STATE_PREFIXES = List.of(
            "user_sgpr_", "system_", "float_", "dx10_clamp", "ieee_mode", "fp16_overflow", "enable_private_segment");

    /** What the assembler assumes, where that is not 0. */
    private static final Map<String, Long> DEFAULTS =
            Map.of("system_sgpr_workgroup_id_x", 1L, "float_denorm_mode_16_64", 3L, "dx10_clamp", 1L, "ieee_mode", 1L);

    /** The assembler works this out from the other fields if it is left out. */
    private static final String DERIVED = "user_sgpr_count";

    private static final Set<String> SIZES = Set.of("group_segment_fixed_size", "private_segment_fixed_size");

    private Headers() {}

    static Optional<Discrepancy> compare(Kernel before, Kernel after) {
        if (before.target() != after.target()) {
            return found(Verdict.UNKNOWN, "it is for " + after.target() + ", and the original for " + before.target());
        }
        if (before.waveSize() != after.waveSize()) {
            return found(Verdict.DIFFERS, "its waves have " + after.waveSize() + " lanes, not " + before.waveSize());
        }
        if (before.descriptor().isEmpty() || after.descriptor().isEmpty()) return Optional.empty();
        Set<String> fields = new TreeSet<>(before.descriptor().keySet());
        fields.addAll(after.descriptor().keySet());
        for (String field : fields) {
            if (field.equals(DERIVED)
                    && !(before.descriptor().containsKey(field)
                            && after.descriptor().containsKey(field))) continue;
            long was = before.descriptor().getOrDefault(field, DEFAULTS.getOrDefault(field, 0L));
            long is = after.descriptor().getOrDefault(field, DEFAULTS.getOrDefault(field, 0L));
            if (SIZES.contains(field)
                    ? is < was
                    : is != was && STATE_PREFIXES.stream().anyMatch(field::startsWith)) {
                return found(Verdict.DIFFERS, ".amdhsa_" + field + " is " + is + ", not " + was);
            }
        }
        return Optional.empty();
    }

    private static Optional<Discrepancy> found(Verdict verdict, String message) {
        return Optional.of(Discrepancy.ofKernel(verdict, null, message));
    }
}
