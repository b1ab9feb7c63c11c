package dev.wavesmith.asm.stir;

import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The attribute groups of counter waits, which repeat the operand or stand in for it, and of {@code s_delay_alu}. */
final class WaitAttributes {
    private static final List<String> COUNTER_KEYS = List.of("vlcnt", "vscnt", "dlcnt", "dscnt", "kmcnt");
    /** The key that holds the count of each wait, or of the high and low bytes of a combined wait. */
    private static final Map<String, List<String>> KEYS = Map.of(
            "s_wait_loadcnt", List.of("vlcnt"),
            "s_wait_storecnt", List.of("vscnt"),
            "s_wait_dscnt", List.of("dlcnt"),
            "s_wait_kmcnt", List.of("kmcnt"),
            "s_wait_tensorcnt", List.of("tlcnt"),
            "s_wait_asynccnt", List.of("asynccnt"),
            "s_wait_loadcnt_dscnt", List.of("vlcnt", "dlcnt"),
            "s_wait_storecnt_dscnt", List.of("vscnt", "dlcnt"));

    private static final Map<String, String> DELAY_PREFIXES =
            Map.of("VALU", "VALU_DEP_", "TRANS", "TRANS32_DEP_", "SALU", "SALU_CYCLE_");
    private static final List<String> SKIPS = List.of("SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4");
    private static final String NO_DEPENDENCY = "NO_DEP";

    private WaitAttributes() {}

    /** The operand of a counter wait that has only attributes, whose fields are all in {@code values}. */
    static List<Operand> operands(String mnemonic, Map<String, String> values) {
        List<String> keys = KEYS.get(mnemonic);
        if (keys == null) return List.of();
        long packed = 0;
        for (String key : keys) {
            long count = count(values, key);
            if (count < 0 && key.equals("dlcnt")) count = count(values, "dscnt");
            if (count < 0 && key.equals("vscnt")) count = count(values, "storecnt");
            packed = packed << Byte.SIZE | Math.max(count, 0);
        }
        return List.of(Constant.of(packed));
    }

    /** The fields of an {@code s_waitcnt} that has only attributes. */
    static List<Modifier> legacyFields(Map<String, String> values) {
        List<Modifier> fields = new ArrayList<>();
        addLeast(fields, "vmcnt", values, List.of("vlcnt", "vscnt"));
        addLeast(fields, "lgkmcnt", values, List.of("dlcnt", "dscnt", "kmcnt"));
        return fields;
    }

    private static void addLeast(List<Modifier> fields, String name, Map<String, String> values, List<String> keys) {
        keys.stream()
                .mapToLong(key -> count(values, key))
                .filter(count -> count >= 0)
                .min()
                .ifPresent(count -> fields.add(Modifier.field(name, count)));
    }

    private static long count(Map<String, String> values, String key) {
        return Attributes.number(values.getOrDefault(key, "-1"));
    }

    static List<Modifier> delayFields(Map<String, String> values) {
        List<Modifier> fields = new ArrayList<>(List.of(dependency("instid0", values)));
        if (values.containsKey("instid1Type")) {
            int skip = Math.clamp(count(values, "instSkip"), 0, SKIPS.size() - 1);
            if (skip > 0) fields.add(Modifier.field("instskip", SKIPS.get(skip)));
            fields.add(dependency("instid1", values));
        }
        return fields;
    }

    private static Modifier dependency(String name, Map<String, String> values) {
        String prefix = DELAY_PREFIXES.get(values.getOrDefault(name + "Type", NO_DEPENDENCY));
        return Modifier.field(name, prefix == null ? NO_DEPENDENCY : prefix + count(values, name + "Distance"));
    }

    /** The group of a counter wait or a delay hint; null for other instructions. */
    static @Nullable String group(Instruction instruction) {
        if (instruction.isOpaque()) return null;
        if (instruction.is("s_delay_alu") && instruction.operands().isEmpty()) return delayGroup(instruction);
        Map<String, Long> counts = new HashMap<>();
        List<String> keys = KEYS.getOrDefault(instruction.opcode().mnemonic(), List.of());
        for (int i = 0; i < keys.size(); i++) {
            counts.put(keys.get(i), instruction.constant(0, 0) >> (Byte.SIZE * (keys.size() - 1 - i)) & 0xff);
        }
        if (instruction.has("vmcnt")) counts.put("vlcnt", instruction.modifier("vmcnt", 0));
        if (instruction.has("lgkmcnt")) counts.put("dlcnt", instruction.modifier("lgkmcnt", 0));
        if (counts.isEmpty() || instruction.has("expcnt")) return null;
        boolean isShared = COUNTER_KEYS.containsAll(counts.keySet());
        return Attributes.group(
                isShared ? "swaitcnt" : instruction.opcode().mnemonic().replace("_", ""),
                (isShared ? COUNTER_KEYS : keys)
                        .stream()
                                .map(key -> key + " = " + counts.getOrDefault(key, -1L))
                                .toList());
    }

    private static String delayGroup(Instruction delay) {
        List<String> fields = new ArrayList<>(dependencyFields("instid0", delay));
        if (delay.has("instid1")) {
            Modifier skip = delay.modifier("instskip");
            fields.add("instSkip = " + (skip == null ? 0 : SKIPS.indexOf(skip.valueText())));
            fields.addAll(dependencyFields("instid1", delay));
        }
        return Attributes.group("delayalu", fields);
    }

    private static List<String> dependencyFields(String name, Instruction delay) {
        Modifier field = delay.modifier(name);
        String type = NO_DEPENDENCY;
        String distance = "0";
        for (Map.Entry<String, String> prefix : DELAY_PREFIXES.entrySet()) {
            if (field == null || !field.valueText().startsWith(prefix.getValue())) continue;
            type = prefix.getKey();
            distance = field.valueText().substring(prefix.getValue().length());
        }
        return List.of(name + "Type = \"" + type + "\"", name + "Distance = " + distance);
    }
}
