package dev.wavesmith.asm.syntax;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Half;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Operand.HardwareRegister;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one operand. Registers and constants that recur are shared, which keeps large kernels small. */
final class OperandParser {
    private static final int WIDEST = 32;

    private final Names names;
    private final Evaluator evaluator;
    private final Target target;
    private final boolean keepsSpelling;
    /** By first register, then by count. */
    private final @Nullable Register[] @Nullable [] ranges = new Register[Registers.COUNT][];
    /** The assembler counts the registers in use in these symbols, for descriptors to quote. */
    private final Name nextFreeVgpr;

    private final Name nextFreeSgpr;

    OperandParser(Names names, Evaluator evaluator, Target target, boolean keepsSpelling) {
        this.names = names;
        this.evaluator = evaluator;
        this.target = target;
        this.keepsSpelling = keepsSpelling;
        nextFreeVgpr = names.get(Symbols.NEXT_FREE_VGPR);
        nextFreeSgpr = names.get(Symbols.NEXT_FREE_SGPR);
    }

    Operand operand(Scanner in) {
        int c = in.peek();
        int start = in.at;
        if (in.atWord()) return afterWord(in, in.word(names), start);
        if (c == '[') return list(in);
        if (c == '|') return wrapped(in, start, Register.ABS, '|');
        if (c == '-') {
            in.at++;
            Operand negated = in.peek() == '|' ? operand(in) : in.atWord() ? registerOrNull(in) : null;
            if (negated instanceof Register register) {
                return register.withSourceModifiers(register.sourceModifiers() ^ Register.NEG);
            }
            if (negated != null) return new Operand.Keyword(in.text(start, in.at));
            in.at = start;
        }
        return expression(in, start);
    }

    /** Goes on from an operand's first word, which began at {@code start}. */
    Operand afterWord(Scanner in, Name word, int start) {
        if (!word.isClassified) Words.classify(word);
        Operand known = word.operand;
        if (known != null) return known instanceof Register register ? counted(register) : known;
        int next = in.peek();
        Words.File file = next == '[' ? Words.file(word.text) : null;
        if (file != null) return counted(range(in, file, start));
        return next == '(' && !word.hasValue ? function(in, word, start) : expression(in, start);
    }

    private Operand function(Scanner in, Name word, int start) {
        return switch (word.text) {
            case "neg" -> wrapped(in, start, Register.NEG, ')');
            case "abs" -> wrapped(in, start, Register.ABS, ')');
            case "sext" -> wrapped(in, start, Register.SEXT, ')');
            case "hwreg" -> hardwareRegister(in);
            case "sendmsg", "gpr_idx", "lit", "lit64" -> new Operand.Keyword(throughParentheses(in, start));
            default -> expression(in, start);
        };
    }

    /** Skips from an opening parenthesis through its partner, and returns the text from {@code start}. */
    static String throughParentheses(Scanner in, int start) {
        int depth = 0;
        do {
            if (in.atStatementEnd()) throw in.unexpected("')'");
            int c = in.text[in.at++];
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        } while (depth > 0);
        return in.text(start, in.at);
    }

    /** Reads an operand between two marks. A constant that they modify is kept as text. */
    private Operand wrapped(Scanner in, int start, int modifier, char closer) {
        in.at++;
        Register register = in.atWord() || (closer == ')' && in.peek() == '|') ? registerOrNull(in) : null;
        if (register != null) {
            in.expect(closer);
            return register.withSourceModifiers(register.sourceModifiers() | modifier);
        }
        if (closer == ')') {
            in.at = start;
            in.word(names);
            return new Operand.Keyword(throughParentheses(in, start));
        }
        while (!in.take(closer)) {
            if (in.atStatementEnd()) throw in.unexpected("'|'");
            in.at++;
        }
        return new Operand.Keyword(in.text(start, in.at));
    }

    /** Stays where it was if no register comes next. */
    private @Nullable Register registerOrNull(Scanner in) {
        int start = in.at;
        if (in.atWord() && isExpression(in.word(names), in)) {
            in.at = start;
            return null;
        }
        in.at = start;
        evaluator.enter(in);
        Operand operand = operand(in);
        evaluator.leave();
        if (operand instanceof Register register) return register;
        throw new UnreadableOperand("operand not understood");
    }

    private static boolean isExpression(Name word, Scanner in) {
        if (!word.isClassified) Words.classify(word);
        return word.operand == null && in.peek() != '[' && (in.peek() != '(' || word.hasValue);
    }

    private Register range(Scanner in, Words.File file, int start) {
        in.at++;
        long first = index(in);
        long last = in.take(':') ? index(in) : first;
        in.expect(']');
        if (first < 0 || last < first || last >= file.size() || last - first >= WIDEST) {
            throw new UnreadableOperand("register expression not resolvable");
        }
        Register register = shared(file.first() + (int) first, (int) (last - first) + 1);
        if (keepsSpelling) register = register.movedTo(register.first(), in.text(start, in.at));
        if (in.charAt(in.at) != '.') return register;
        String suffix = in.word(names).text;
        for (Half half : Half.values()) {
            if (half.suffix().equals(suffix))
                return new Register(register.first(), register.count(), half, 0, register.spelling());
        }
        throw in.error("a register's half is .l or .h, not " + suffix);
    }

    private long index(Scanner in) {
        long index = evaluator.evaluate(in);
        return evaluator.unresolved() == null ? index : -1;
    }

    private Register shared(int first, int count) {
        @Nullable Register[] byCount = ranges[first];
        if (byCount == null) {
            byCount = new Register[WIDEST + 1];
            ranges[first] = byCount;
        }
        Register register = byCount[count];
        if (register == null) {
            register = new Register(first, count, Half.WHOLE, 0, Registers.name(first, count));
            byCount[count] = register;
        }
        return register;
    }

    private Register counted(Register register) {
        int end = register.first() + register.count();
        if (Registers.isVgpr(register.first())) {
            if (end > target.addressableVgprs()) throw new UnreadableOperand("register beyond the target's last");
            nextFreeVgpr.value = Math.max(nextFreeVgpr.value, end - Registers.VGPR0);
        } else if (Registers.isSgpr(register.first())) {
            nextFreeSgpr.value = Math.max(nextFreeSgpr.value, end - Registers.SGPR0);
        }
        return register;
    }

    /** Consecutive scalar registers in brackets are one range. Vector ones stay a list, which encodes differently. */
    private Operand list(Scanner in) {
        in.at++;
        List<Register> registers = new ArrayList<>();
        int count = 0;
        boolean consecutive = true;
        do {
            Register register = in.atWord() ? registerOrNull(in) : null;
            if (register == null) throw in.unexpected("a register");
            registers.add(register);
            consecutive &= register.first() == registers.getFirst().first() + count;
            count += register.count();
        } while (in.take(','));
        in.expect(']');
        int first = registers.getFirst().first();
        if (!consecutive || count > WIDEST) return new Operand.RegisterList(List.copyOf(registers));
        String spelling = Registers.isVector(first) ? new Operand.RegisterList(registers).toString() : null;
        return new Register(first, count, Half.WHOLE, 0, spelling);
    }

    private Operand hardwareRegister(Scanner in) {
        in.at++;
        in.peek();
        int start = in.at;
        long id = in.atWord() ? HardwareRegisters.id(in.word(names).text, target) : HardwareRegisters.UNKNOWN;
        if (id == HardwareRegisters.UNKNOWN) {
            in.at = start;
            id = index(in);
        }
        long offset = in.take(',') ? index(in) : 0;
        boolean hasSize = in.take(',');
        long size = hasSize ? index(in) : HardwareRegister.ALL_BITS;
        in.expect(')');
        if (id < 0 || offset < 0 || size < 0) throw new UnreadableOperand("hardware register not known");
        return new HardwareRegister((int) id, (int) offset, (int) size, !hasSize && offset != 0);
    }

    private Operand expression(Scanner in, int start) {
        in.at = start;
        boolean negative = in.charAt(start) == '-';
        int digits = negative ? start + 1 : start;
        if (Numbers.isFloat(in, digits)) {
            in.at = digits;
            double magnitude = Numbers.floating(in);
            return Constant.ofFloat(negative ? -magnitude : magnitude, names.get(in.text, start, in.at).text);
        }
        long value = evaluator.evaluate(in);
        Name spelling = names.get(in.text, start, in.tokenEnd());
        String unresolved = evaluator.unresolved();
        if (unresolved != null) return new Operand.Symbol(unresolved, spelling.text);
        Constant constant = spelling.constant;
        if (constant == null || constant.value() != value) {
            constant = new Constant(value, false, spelling.text);
            spelling.constant = constant;
        }
        return constant;
    }
}
