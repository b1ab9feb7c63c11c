package dev.wavesmith.tablegen;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Implicit;
import dev.wavesmith.isa.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Folds the variants of one mnemonic on one target into the columns of its row. */
final class Row {
    /** What tells the forms of an opcode apart. */
    private record Shape(int operands, boolean returns) {
        static final Comparator<Shape> ORDER =
                Comparator.comparingInt(Shape::operands).thenComparing(Shape::returns);

        static Shape of(Variant variant) {
            return new Shape(variant.operandNames().size(), variant.returns());
        }
    }

    private Row() {}

    static String text(List<Variant> variants, Processor processor) {
        List<Variant> primary = preferring(variants, variant -> !variant.isSecondary());
        List<Variant> plain = preferring(primary, variant -> !variant.transfersLds());
        Variant shortest =
                plain.stream().min(Comparator.comparing(Classes::encoding)).orElseThrow();
        Encoding encoding = Classes.encoding(shortest);
        List<String> traits = Arrays.stream(Trait.values())
                .filter(trait -> plain.stream().anyMatch(variant -> Classes.has(variant, trait)))
                .map(Row::lower)
                .toList();
        List<String> columns = new ArrayList<>(List.of(
                lower(Classes.kind(shortest)), lower(encoding), words(traits), schedulingClass(shortest, processor)));
        Map<Shape, List<Variant>> forms = primary.stream()
                .filter(variant -> !variant.spellsVcc())
                .collect(Collectors.groupingBy(Shape::of, () -> new TreeMap<>(Shape.ORDER), Collectors.toList()));
        forms.forEach((shape, members) -> {
            List<Variant> alike = variants.stream()
                    .filter(each -> !each.spellsVcc() && Shape.of(each).equals(shape))
                    .toList();
            columns.add(form(members, alike));
        });
        return String.join("\t", columns);
    }

    private static String schedulingClass(Variant variant, Processor processor) {
        // A dual instruction lists a class for each half, and which half this is has been forgotten.
        if (Classes.encoding(variant) == Encoding.VOPD)
            return variant.mnemonic().endsWith("_f64") ? "Double" : "32Bit";
        return processor.schedulingClass(variant.real());
    }

    private static String form(List<Variant> primary, List<Variant> all) {
        List<Operand> operands = new ArrayList<>(primary.getFirst().operands());
        for (Variant variant : all) {
            List<Operand> others = variant.operands();
            boolean isPrimary = primary.contains(variant);
            for (int i = 0; i < operands.size(); i++) {
                operands.set(
                        i,
                        isPrimary
                                ? operands.get(i).fold(others.get(i))
                                : operands.get(i).widen(others.get(i)));
            }
        }
        List<String> words =
                new ArrayList<>(operands.stream().map(Operand::text).toList());
        for (Implicit register : shared(primary, "Uses")) words.add("<" + lower(register));
        for (Implicit register : shared(primary, "Defs")) words.add(">" + lower(register));
        if (primary.getFirst().returns()) words.add("!returns");
        if (primary.getFirst().transfersLds()) words.add("!lds");
        return words(words);
    }

    /** A register that only some variants list belongs to an older target, or to the other half of a pair. */
    private static Set<Implicit> shared(List<Variant> variants, String field) {
        Set<Implicit> shared = EnumSet.allOf(Implicit.class);
        for (Variant variant : variants) shared.retainAll(variant.implicit(field));
        return shared;
    }

    private static List<Variant> preferring(List<Variant> variants, Predicate<Variant> wanted) {
        return variants.stream().anyMatch(wanted)
                ? variants.stream().filter(wanted).toList()
                : variants;
    }

    private static String words(List<String> words) {
        return words.isEmpty() ? "-" : String.join(" ", words);
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
