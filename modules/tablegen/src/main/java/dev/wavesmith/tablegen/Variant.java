package dev.wavesmith.tablegen;

import dev.wavesmith.isa.Implicit;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Slot.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One of LLVM's encoded instructions under one syntax. The encoded record lacks some flags, which its pseudo record has.
 *
 * @param operandNames the names of the operands as written, or the keywords that stand in their place
 */
record Variant(String mnemonic, Def real, Def pseudo, List<String> operandNames) {
    private static final Pattern SYNTAX = Pattern.compile("\\s*(\\w+)(?:\\{\\w+})?(.*)");
    private static final Pattern OPERAND = Pattern.compile("[\\s\\[]*\\$?(\\w+?)(?:_modifiers)?\\b");
    private static final Pattern TIE = Pattern.compile("\\$(\\w+) = \\$(\\w+)");

    /** Reads an assembly string. A dual instruction gives a variant for each half. */
    static List<Variant> parse(String syntax, Def real, Def pseudo) {
        List<Variant> variants = new ArrayList<>();
        for (String half : syntax.split("::", -1)) {
            Matcher parts = SYNTAX.matcher(half);
            if (!parts.matches()) throw new IllegalArgumentException("cannot read the syntax of " + real.name());
            String mnemonic = Opcodes.withoutSuffix(parts.group(1).toLowerCase(Locale.ROOT));
            variants.add(new Variant(mnemonic, real, pseudo, operandNames(parts.group(2), real)));
        }
        return variants;
    }

    private static List<String> operandNames(String syntax, Def real) {
        String separated =
                syntax.replace("$tgt ", "$tgt,").replace("$format", "").replaceAll("\\[(\\$\\w+).*]", "$1");
        List<String> names = new ArrayList<>();
        for (String operand : separated.split(",", -1)) {
            Matcher name = OPERAND.matcher(operand);
            if (!name.lookingAt()) continue;
            // An instruction without operands starts with a modifier.
            boolean isModifier = name.group(1).equals(real.is("DS") ? "offset" : "cpol");
            if (!isModifier) names.add(name.group(1));
        }
        return names;
    }

    boolean is(String flag) {
        return real.is(flag) || pseudo.is(flag);
    }

    /** Whether it shares the facts of a plainer variant, and only adds to the operands that those accept. */
    boolean isSecondary() {
        return !Set.of("Default", "VOP3").contains(real.text("AsmVariantName"))
                || is("DPP")
                || real.text("AsmString").endsWith(" tfe");
    }

    /** Such a variant adds nothing to the one that takes any SGPRs there. */
    boolean spellsVcc() {
        return operandNames.contains("vcc") || operandNames.contains("vcc_lo");
    }

    boolean returns() {
        boolean isAtomic = is("IsAtomicRet") || mnemonic.contains("_atomic_");
        return isAtomic && !real.dag("OutOperandList").arguments().isEmpty();
    }

    boolean transfersLds() {
        boolean vectorMemory = is("MUBUF") || is("FLAT");
        return (vectorMemory && is("VALU")) || mnemonic.endsWith("_lds") || mnemonic.contains("_from_lds");
    }

    /** The registers in the field {@code Uses} or {@code Defs}. */
    Set<Implicit> implicit(String field) {
        Set<Implicit> registers = EnumSet.noneOf(Implicit.class);
        List<String> names = Stream.concat(real.defs(field).stream(), pseudo.defs(field).stream())
                .map(Def::name)
                .toList();
        Arrays.stream(Implicit.values())
                .filter(each -> names.contains(each.name()))
                .forEach(registers::add);
        return registers;
    }

    List<Operand> operands() {
        Map<String, Def> outputs = types("OutOperandList");
        Map<String, Def> types = types("InOperandList");
        types.putAll(outputs);
        return operandNames.stream()
                .map(name -> Operand.of(name, use(name, outputs.containsKey(name)), types.getOrDefault(name, Def.NONE)))
                .toList();
    }

    private Map<String, Def> types(String list) {
        Map<String, Def> types = new HashMap<>();
        for (Def.Argument operand : real.dag(list).arguments()) {
            if (operand.value() instanceof Def type) types.put(operand.name(), type);
        }
        return types;
    }

    private Use use(String name, boolean isOutput) {
        if (isTiedToHidden(name)) return is("TiedSourceNotRead") ? Use.MERGE : Use.READ_WRITE;
        // LLVM does not say that conditional and indexed moves may keep the destination that they name.
        if (name.endsWith("dst") && mnemonic.matches("s_cmov.*|._movrels?d.*")) return Use.READ_WRITE;
        return isOutput ? Use.WRITE : Use.READ;
    }

    private boolean isTiedToHidden(String name) {
        // All the registers in a list of addresses are one operand.
        String constraints =
                (real.text("Constraints") + "," + pseudo.text("Constraints")).replaceAll("vaddr\\d", "vaddr0");
        for (Matcher tie = TIE.matcher(constraints); tie.find(); ) {
            List<String> tied = List.of(tie.group(1), tie.group(2));
            if (tied.contains(name) && !operandNames.containsAll(tied)) return true;
        }
        return false;
    }
}
