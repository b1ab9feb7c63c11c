package dev.wavesmith.asm.syntax;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.asm.syntax.Mnemonic.Syntax;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Reads an instruction's operands and modifiers. As in llvm-mc, the commas between them are optional. */
final class InstructionParser {
    private static final int MOST_OPERANDS = 24;
    /** Where an image instruction's modifiers can start; before that, {@code a16} is a register. */
    private static final int FEWEST_MEMORY_OPERANDS = 2;

    private final Names names;
    private final Evaluator evaluator;
    private final Target target;
    private final OperandParser operandParser;
    private final Diagnostics diagnostics;
    private final List<Operand> operands = new ArrayList<>();
    private final List<Modifier> modifiers = new ArrayList<>();

    InstructionParser(Names names, Evaluator evaluator, Target target, ReadOptions options) {
        this.names = names;
        this.evaluator = evaluator;
        this.target = target;
        this.operandParser = new OperandParser(names, evaluator, target, options.keepsRegisterSpelling());
        this.diagnostics = options.diagnostics();
    }

    /** Reads from after the mnemonic through the end of the line. */
    Instruction instruction(Scanner in, Name name, int index) {
        Mnemonic mnemonic = mnemonic(name);
        if (mnemonic.opcode() == null) return opaque(in, name, index);
        int start = in.at;
        int line = in.line;
        try {
            return known(in, name, mnemonic, index);
        } catch (UnreadableOperand e) {
            evaluator.reset();
            in.at = start;
            in.line = line;
            Instruction text = opaque(in, name, index);
            diagnostics.warn("'" + name.text + "': " + e.getMessage() + "; storing as text (" + text.location() + ")");
            return text;
        }
    }

    /** Reads a data directive in code. Its comment may say which instruction it encodes. */
    Instruction data(Scanner in, Name name, int index) {
        Instruction text = opaque(in, name, index);
        Span span = Objects.requireNonNull(text.span());
        if (!span.trailingComment().contains(Annotations.MEANING_MARK)) return text;
        int start = span.codeEnd();
        while (!in.text(start, start + Annotations.MEANING_MARK.length()).equals(Annotations.MEANING_MARK)) start++;
        Scanner meaning = new Scanner(in.source, start + Annotations.MEANING_MARK.length(), span.end(), span.line());
        Instruction meant = instruction(meaning, meaning.name(names), index);
        if (meant.isOpaque()) return text;
        Instruction placed = new Instruction(
                meant.mnemonic(), meant.opcode(), meant.operands(), meant.modifiers(), meant.waveSize(), span);
        Instruction second = meant.dual();
        return (second == null ? placed : placed.withDual(second))
                .withAnnotations(new Annotations(MemoryTokens.of(span), span.code(), Annotations.Ir.NONE));
    }

    private static Instruction opaque(Scanner in, Name name, int index) {
        String rest = in.restOfCode();
        return Instruction.opaque(name.text, rest, in.endStatement(index));
    }

    private Mnemonic mnemonic(Name name) {
        Mnemonic mnemonic = name.mnemonic;
        if (mnemonic == null) {
            mnemonic = Mnemonic.of(Opcodes.of(target).find(name.text));
            name.mnemonic = mnemonic;
        }
        return mnemonic;
    }

    private Instruction known(Scanner in, Name name, Mnemonic mnemonic, int index) {
        readOperands(in, mnemonic.syntax());
        if (modifiers.size() > 1 && target.generation().atLeast(Generation.GFX12)) dropSupersededFlag();
        List<Operand> ownOperands = frozen(operands);
        List<Modifier> ownModifiers = frozen(modifiers);
        Instruction second = in.atStatementEnd() ? null : secondHalf(in);
        Span span = in.endStatement(index);
        Instruction instruction = new Instruction(
                name.text, mnemonic.opcode(), ownOperands, ownModifiers, target.defaultWaveSize(), span);
        if (second != null) instruction = instruction.withDual(second);
        List<Integer> tokens = MemoryTokens.of(span);
        return tokens.isEmpty()
                ? instruction
                : instruction.withAnnotations(new Annotations(tokens, null, Annotations.Ir.NONE));
    }

    /** Tensile writes the old {@code glc} beside the {@code scope} that has taken its place, and StinkyTofu drops it. */
    private void dropSupersededFlag() {
        for (int i = 1; i < modifiers.size(); i++) {
            if (modifiers.get(i).name().equals("scope")
                    && modifiers.get(i - 1).name().equals("glc")) modifiers.remove(i - 1);
        }
    }

    private Instruction secondHalf(Scanner in) {
        in.at += "::".length();
        Name name = in.name(names);
        readOperands(in, Syntax.PLAIN);
        in.expectStatementEnd();
        return new Instruction(name.text, mnemonic(name).opcode(), operands, modifiers, target.defaultWaveSize(), null);
    }

    /** As {@code List.copyOf}, without its two copies. */
    private static <T> List<T> frozen(List<T> items) {
        return switch (items.size()) {
            case 0 -> List.of();
            case 1 -> List.of(items.get(0));
            case 2 -> List.of(items.get(0), items.get(1));
            case 3 -> List.of(items.get(0), items.get(1), items.get(2));
            case 4 -> List.of(items.get(0), items.get(1), items.get(2), items.get(3));
            default -> List.copyOf(items);
        };
    }

    private void readOperands(Scanner in, Syntax syntax) {
        operands.clear();
        modifiers.clear();
        boolean afterComma = false;
        while (!in.atStatementEnd() && !atDualMark(in)) {
            if (operands.size() + modifiers.size() == MOST_OPERANDS) throw in.error("too many operands");
            if (in.atWord()) readWord(in, syntax, afterComma);
            else add(operandParser.operand(in), syntax);
            afterComma = in.take(',');
        }
    }

    private static boolean atDualMark(Scanner in) {
        return in.peek() == ':' && in.charAt(in.at + 1) == ':';
    }

    private void readWord(Scanner in, Syntax syntax, boolean afterComma) {
        int start = in.at;
        Name word = in.word(names);
        if (!word.isClassified) Words.classify(word);
        int next = in.peek();
        Modifier flag = word.flag;
        if (next == ':' && !atDualMark(in)) {
            in.at++;
            modifiers.add(valued(in, word.text));
        } else if (next == '(' && syntax == Syntax.FIELDS) {
            modifiers.add(field(in, word.text));
        } else if (flag != null && isFlagHere(word, syntax, afterComma)) {
            modifiers.add(flag);
        } else {
            add(operandParser.afterWord(in, word, start), syntax);
        }
    }

    private boolean isFlagHere(Name word, Syntax syntax, boolean afterComma) {
        if (word.operand == null) return !word.isDefined() || (!afterComma && !operands.isEmpty());
        return syntax == Syntax.MEMORY && !afterComma && operands.size() >= FEWEST_MEMORY_OPERANDS;
    }

    private void add(Operand operand, Syntax syntax) {
        if (!modifiers.isEmpty()) throw new UnreadableOperand("an operand follows a modifier");
        boolean namesBits = operands.size() == 0 ? syntax == Syntax.SETREG : syntax == Syntax.GETREG;
        if (namesBits && operand instanceof Operand.Constant number) {
            operands.add(Operand.HardwareRegister.decode(number.value()));
        } else {
            operands.add(operand);
        }
    }

    private Modifier field(Scanner in, String name) {
        in.at++;
        Modifier field = value(in, name, Modifier.Shape.FIELD);
        in.expect(')');
        if (!in.take('&')) in.take('|');
        return field;
    }

    private Modifier valued(Scanner in, String name) {
        if (in.peek() == '[') return list(in, name);
        int start = in.at;
        if (in.atWord() && in.word(names).text.equals("swizzle")) {
            return Modifier.of(name, OperandParser.throughParentheses(in, start));
        }
        in.at = start;
        // An image's dimension may start with a digit, as in dim:2D.
        return name.equals("dim") ? Modifier.of(name, in.word(names).text) : value(in, name, Modifier.Shape.VALUE);
    }

    private Modifier value(Scanner in, String name, Modifier.Shape shape) {
        in.peek();
        int start = in.at;
        long value = evaluator.evaluate(in);
        if (evaluator.unresolved() == null) return new Modifier(name, shape, value, null);
        return new Modifier(name, shape, 0, names.get(in.text, start, in.tokenEnd()).text);
    }

    private Modifier list(Scanner in, String name) {
        in.at++;
        StringJoiner text = new StringJoiner(",", "[", "]");
        long bits = 0;
        int count = 0;
        do {
            Modifier element = value(in, name, Modifier.Shape.VALUE);
            text.add(element.valueText());
            if (element.value() != 0) bits |= 1L << count;
            count++;
        } while (in.take(','));
        in.expect(']');
        return new Modifier(name, Modifier.Shape.VALUE, bits, text.toString());
    }
}
