package dev.wavesmith.asm.stir;

import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates between assembly's modifiers and IR's attribute groups, such as {@code mod.ds = { offset = 16 }}. */
final class Attributes {
    /** Holds the modifiers that no other group has a field for. */
    private static final String OTHER = "other";

    private enum Type {
        FLAG,
        NUMBER,
        /** A name, in quotes. */
        NAME,
        LIST,
        /** A number that assembly writes in parentheses. */
        COUNT
    }

    private record Field(String key, String modifier, Type type) {
        Field(String key, Type type) {
            this(key, key, type);
        }
    }

    private static final Field SCOPE = new Field("scope", Type.NAME);
    private static final Field OFFSET = new Field("offset", Type.NUMBER);
    private static final Field OFFSET12 = new Field("offset12", "offset", Type.NUMBER);

    private static final Map<String, List<Field>> GROUPS = Map.ofEntries(
            Map.entry(
                    "ds",
                    List.of(OFFSET, new Field("offset0", Type.NUMBER), new Field("offset1", Type.NUMBER), flag("gds"))),
            Map.entry("flat", List.of(OFFSET12, flag("glc"), flag("slc"), flag("lds"))),
            Map.entry("global", List.of(OFFSET, new Field("th", Type.NAME), SCOPE)),
            Map.entry(
                    "mubuf",
                    List.of(flag("offen"), OFFSET12, flag("glc"), flag("slc"), flag("nt"), flag("lds"), SCOPE)),
            Map.entry("cache_scope", List.of(SCOPE)),
            Map.entry("smem", List.of(OFFSET, flag("glc"), flag("nv"))),
            Map.entry("vop3p", List.of(list("op_sel", "op_sel"), list("op_sel_hi", "op_sel_hi"))),
            Map.entry(
                    "matrix_fmt",
                    List.of(
                            new Field("fmtA", "matrix_a_fmt", Type.NAME),
                            new Field("fmtB", "matrix_b_fmt", Type.NAME),
                            new Field("scaleFmtA", "matrix_a_scale_fmt", Type.NAME),
                            new Field("scaleFmtB", "matrix_b_scale_fmt", Type.NAME))),
            Map.entry(
                    "mfma",
                    List.of(
                            new Field("reuseA", "matrix_a_reuse", Type.FLAG),
                            new Field("reuseB", "matrix_b_reuse", Type.FLAG),
                            list("negLo", "neg_lo"),
                            list("negHi", "neg_hi"))),
            Map.entry(
                    "waitalu",
                    Stream.of("va_vdst", "va_sdst", "va_ssrc", "hold_cnt", "vm_vsrc", "va_vcc", "sa_sdst")
                            .map(key -> new Field(key, "depctr_" + key, Type.COUNT))
                            .toList()));

    private Attributes() {}

    private static Field flag(String key) {
        return new Field(key, Type.FLAG);
    }

    private static Field list(String key, String modifier) {
        return new Field(key, modifier, Type.LIST);
    }

    /** The modifiers that a group stands for. Unknown groups and fields stand for none. */
    static List<Modifier> modifiers(String group, Map<String, String> values) {
        List<Modifier> modifiers = new ArrayList<>();
        if (group.equals(OTHER)) values.forEach((key, value) -> modifiers.add(otherModifier(key, value)));
        for (Field field : GROUPS.getOrDefault(group, List.of())) {
            String value = values.get(field.key());
            Modifier modifier = value == null ? null : modifier(field, value);
            if (modifier != null) modifiers.add(modifier);
        }
        return modifiers;
    }

    private static @Nullable Modifier modifier(Field field, String value) {
        return switch (field.type()) {
            case FLAG -> isTrue(value) ? Modifier.flag(field.modifier()) : null;
            case NUMBER -> number(value) == 0 ? null : Modifier.of(field.modifier(), number(value));
            case NAME -> value.isEmpty() || value.endsWith("NONE") ? null : Modifier.of(field.modifier(), value);
            case LIST -> value.length() > "[]".length() ? otherModifier(field.modifier(), value) : null;
            case COUNT -> number(value) < 0 ? null : Modifier.field(field.modifier(), number(value));
        };
    }

    private static Modifier otherModifier(String name, String value) {
        if (value.equals("true")) return Modifier.flag(name);
        if (value.matches("-?\\d+")) return Modifier.of(name, number(value));
        long bits = 0;
        String[] elements =
                value.startsWith("[") ? value.substring(1, value.length() - 1).split(",", -1) : new String[0];
        for (int i = 0; i < elements.length; i++) bits |= number(elements[i]) == 0 ? 0 : 1L << i;
        return new Modifier(name, Modifier.Shape.VALUE, bits, value);
    }

    static boolean isTrue(@Nullable String value) {
        return "true".equals(value) || "1".equals(value);
    }

    /** What is no number counts as 0. */
    static long number(String value) {
        try {
            return Long.decode(value);
        } catch (NumberFormatException _) {
            return 0;
        }
    }

    /** Each group as IR prints it. */
    static List<String> groups(Instruction instruction) {
        List<Modifier> left = new ArrayList<>(instruction.modifiers());
        List<String> groups = new ArrayList<>();
        for (String group : groupNames(instruction)) {
            List<String> fields = fields(group, left);
            if (!fields.isEmpty()) groups.add(group(group, fields));
        }
        if (!left.isEmpty())
            groups.add(group(OTHER, left.stream().map(Attributes::otherField).toList()));
        return groups;
    }

    static String group(String name, List<String> fields) {
        return "mod." + name + " = { " + String.join(", ", fields) + " }";
    }

    private static List<String> groupNames(Instruction instruction) {
        if (instruction.isOpaque()) return List.of();
        return switch (instruction.opcode().kind()) {
            case LDS -> List.of("ds");
            case FLAT -> List.of("flat");
            case GLOBAL -> List.of(instruction.operands().isEmpty() ? "cache_scope" : "global");
            case BUFFER -> List.of("mubuf");
            case SMEM -> List.of("smem");
            case MATRIX -> List.of("mfma", "matrix_fmt");
            case WAIT -> List.of("waitalu");
            default -> List.of("vop3p");
        };
    }

    /** Takes the modifiers that the group has fields for out of {@code left}. */
    private static List<String> fields(String group, List<Modifier> left) {
        List<String> fields = new ArrayList<>();
        boolean hasTwoOffsets =
                left.stream().anyMatch(modifier -> modifier.name().matches("offset[01]"));
        if (group.equals("ds")) fields.add("na = " + (hasTwoOffsets ? 2 : 1));
        for (Field field : GROUPS.getOrDefault(group, List.of())) {
            Optional<Modifier> found = left.stream()
                    .filter(modifier -> modifier.name().equals(field.modifier()))
                    .filter(modifier -> field.type() != Type.NUMBER || modifier.text() == null)
                    .findFirst();
            found.ifPresent(left::remove);
            String value = found.map(Modifier::valueText).orElse(null);
            if (field.type() == Type.FLAG) value = String.valueOf(found.isPresent());
            if (field.type() == Type.NAME && value != null) value = '"' + value + '"';
            if (field.type() == Type.NUMBER
                    && value == null
                    && (hasTwoOffsets || field.modifier().equals("offset"))) value = "0";
            if (value != null) fields.add(field.key() + " = " + value);
        }
        return fields;
    }

    private static String otherField(Modifier modifier) {
        if (modifier.shape() == Modifier.Shape.FLAG) return modifier.name() + " = true";
        return modifier.name() + " = " + (modifier.text() == null ? modifier.valueText() : '"' + modifier.text() + '"');
    }
}
