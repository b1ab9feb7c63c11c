package dev.wavesmith.asm.stir;

import dev.wavesmith.asm.syntax.Words;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Operand.HardwareRegister;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Span;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Reads {@code results = "st.opcode"(sources) { attributes }}. One parser reads one statement. */
final class StirInstructionParser {
    static final String TOKEN_PREFIX = "LDS";
    static final String SCC = "SCC0";
    static final String DIRECTIVE = "asm_directive";
    static final String PHI = "PHI";

    private static final String NAMESPACE = "st.";
    private static final int WIDEST = 32;
    private static final int MOST_OPERANDS = 24;
    /** Test IR borrows opcodes from other targets. */
    private static final List<Target> LENDERS = List.of(Target.GFX1250, Target.GFX1201, Target.GFX950);

    private final Tokens in;
    private final Target target;
    private final List<Operand> operands = new ArrayList<>();
    private final Set<Integer> tokens = new LinkedHashSet<>();
    private final Map<String, Map<String, String>> groups = new LinkedHashMap<>();
    private final Map<String, Integer> cycles = new HashMap<>();
    private boolean listsScc;
    private boolean listsTokens;

    StirInstructionParser(Tokens in, Target target) {
        this.in = in;
        this.target = target;
    }

    Statement statement(int index) {
        Span span = in.span(index);
        if (!in.atString()) {
            readOperands();
            in.expect("=");
        }
        int destinations =
                (int) operands.stream().filter(Register.class::isInstance).count();
        String name = in.string();
        String mnemonic = name.startsWith(NAMESPACE) ? name.substring(NAMESPACE.length()) : name;
        in.expect("(");
        if (!in.peek().equals(")")) readOperands();
        in.expect(")");
        if (in.peek().equals("{")) readAttributes();
        List<String> words = operands.stream().map(Operand::toString).toList();
        if (mnemonic.equals(PHI)) return new Directive(Directive.Kind.PHI, PHI, words);
        if (!mnemonic.equals(DIRECTIVE)) return instruction(mnemonic, destinations, span);
        if (words.isEmpty()) throw in.error("a directive needs a name");
        return new Directive(Directive.Kind.OTHER, words.getFirst(), words.subList(1, words.size()));
    }

    private Instruction instruction(String mnemonic, int destinations, Span span) {
        Opcode opcode = Opcodes.of(target).find(mnemonic);
        for (Target lender : LENDERS)
            opcode = opcode != null ? opcode : Opcodes.of(lender).find(mnemonic);
        List<Modifier> modifiers = new ArrayList<>();
        groups.forEach((group, values) -> modifiers.addAll(modifiers(mnemonic, group, values, destinations)));
        Annotations.Ir ir = new Annotations.Ir(
                destinations,
                cycles.getOrDefault("issueCycles", Annotations.UNSET),
                cycles.getOrDefault("latencyCycles", Annotations.UNSET),
                listsScc,
                listsTokens,
                groups.getOrDefault("label", Map.of()).get("label"));
        return new Instruction(mnemonic, opcode, operands, modifiers, target.defaultWaveSize(), span)
                .withAnnotations(new Annotations(List.copyOf(tokens), null, ir));
    }

    /** Some groups change the operands or the tokens instead. */
    private List<Modifier> modifiers(String mnemonic, String group, Map<String, String> values, int destinations) {
        if (group.startsWith("swait") && operands.isEmpty()) {
            if (mnemonic.equals("s_waitcnt")) return WaitAttributes.legacyFields(values);
            operands.addAll(WaitAttributes.operands(mnemonic, values));
        }
        if (group.equals("memtoken")) {
            for (String token : values.getOrDefault("tokens", "").split("[\\[\\],]", -1)) {
                if (!token.isEmpty()) tokens.add((int) Attributes.number(token));
            }
        }
        return switch (group) {
            case "delayalu" -> operands.isEmpty() ? WaitAttributes.delayFields(values) : List.of();
            case "dpp" -> DppAttributes.modifiers(values);
            case "vop3" -> applySourceModifiers(values, destinations);
            default -> Attributes.modifiers(group, values);
        };
    }

    private List<Modifier> applySourceModifiers(Map<String, String> values, int destinations) {
        for (int i = destinations; i < operands.size(); i++) {
            int source = i - destinations;
            int bits = (Attributes.isTrue(values.get("neg_src" + source)) ? Register.NEG : 0)
                    | (Attributes.isTrue(values.get("abs_src" + source)) ? Register.ABS : 0);
            if (operands.get(i) instanceof Register register) operands.set(i, register.withSourceModifiers(bits));
            else if (bits != 0) operands.set(i, modified(operands.get(i), bits));
        }
        List<Modifier> modifiers = new ArrayList<>();
        if (Attributes.isTrue(values.get("clamp"))) modifiers.add(Modifier.flag("clamp"));
        long scale = Attributes.number(values.getOrDefault("omod", "0"));
        if (scale != 0) modifiers.add(scale == 3 ? Modifier.of("div", 2) : Modifier.of("mul", 2 * scale));
        return modifiers;
    }

    private static Operand modified(Operand constant, int bits) {
        String text = (bits & Register.ABS) != 0 ? "abs(" + constant + ")" : constant.toString();
        return new Operand.Keyword((bits & Register.NEG) != 0 ? "neg(" + text + ")" : text);
    }

    private void readOperands() {
        do {
            if (operands.size() == MOST_OPERANDS) throw in.error("too many operands");
            if (in.take(SCC)) {
                listsScc = true;
            } else if (in.peek().matches(TOKEN_PREFIX + "\\d{1,9}")) {
                listsTokens = true;
                tokens.add(Integer.parseInt(in.next().substring(TOKEN_PREFIX.length())));
            } else {
                operands.add(operand());
            }
        } while (in.take(","));
    }

    private Operand operand() {
        if (in.peek().matches("-?\\d.*")) return number();
        boolean isQuoted = in.atString();
        String word = isQuoted ? in.string() : in.word();
        if (!isQuoted && in.peek().equals("[")) return range(word);
        if (word.equals("hwreg") && in.take("(")) return hardwareRegister();
        Operand known = Words.operand(word);
        // A special register is printed with an index, as in vcc_lo0.
        if (known == null && word.endsWith("0") && word.length() > 1) {
            String bare = word.substring(0, word.length() - 1);
            known = Character.isDigit(bare.charAt(bare.length() - 1)) ? null : Words.operand(bare);
        }
        return known != null ? known : Operand.Symbol.of(word);
    }

    private Operand number() {
        String text = in.peek();
        try {
            boolean isFloat = !text.contains("0x") && (text.contains(".") || text.contains("e"));
            Operand number = isFloat
                    ? Constant.ofFloat(Double.parseDouble(text), text)
                    : new Constant(Long.decode(text), false, text);
            in.next();
            return number;
        } catch (NumberFormatException _) {
            throw in.unexpected("a number");
        }
    }

    private Register range(String prefix) {
        in.expect("[");
        int first = in.integer();
        int last = in.take(":") ? in.integer() : first;
        int count = last - first + 1;
        if (count < 1 || count > WIDEST) throw in.error("a register range holds 1 to " + WIDEST + " registers");
        if (!(Words.operand(prefix + first) instanceof Register register) || Words.operand(prefix + last) == null) {
            throw in.error("there is no register " + prefix + last);
        }
        in.expect("]");
        return Register.of(register.first(), count);
    }

    private Operand hardwareRegister() {
        int id = in.integer();
        int offset = in.take(",") ? in.integer() : 0;
        int size = in.take(",") ? in.integer() : HardwareRegister.ALL_BITS;
        in.expect(")");
        return new HardwareRegister(id, offset, size);
    }

    private void readAttributes() {
        in.expect("{");
        while (!in.take("}")) {
            String key = in.word();
            in.expect("=");
            if (in.peek().equals("{")) groups.put(key.substring(key.indexOf('.') + 1), fields());
            else if (key.endsWith("Cycles")) cycles.put(key, Math.max(in.integer(), 0));
            else value();
            in.take(",");
        }
    }

    private Map<String, String> fields() {
        Map<String, String> fields = new LinkedHashMap<>();
        in.expect("{");
        while (!in.take("}")) {
            String key = in.word();
            in.expect("=");
            fields.put(key, value());
            in.take(",");
        }
        return fields;
    }

    private String value() {
        if (in.atString()) return in.string();
        if (!in.take("[")) return in.peek().startsWith("-") ? in.next() : in.word();
        StringJoiner list = new StringJoiner(",", "[", "]");
        while (!in.take("]")) {
            list.add(in.atString() ? in.string() : String.valueOf(in.integer()));
            in.take(",");
        }
        return list.toString();
    }
}
