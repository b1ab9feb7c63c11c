package dev.wavesmith.asm.stir;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Operand.HardwareRegister;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prints a kernel as IR, whether it was read from IR or from assembly. */
public final class StirPrinter {
    public static final String SUCCESSORS = "Successors";
    /** The name of a first block that has no header. */
    public static final String ENTRY = "entry";

    /** The cycle counts that IR prints with each instruction. */
    public record Cycles(int issue, int latency) {}

    private final TextBuffer out;
    private final Function<Instruction, Cycles> cycles;

    public StirPrinter(TextBuffer out, Function<Instruction, Cycles> cycles) {
        this.out = out;
        this.cycles = cycles;
    }

    public void print(Kernel kernel) {
        out.line("st.func @" + kernel.name().replaceAll("[^\\w.$]", "") + "() {");
        List<Statement> statements = kernel.statements();
        if (statements.isEmpty() || !(statements.getFirst() instanceof Label first && first.opensBlock())) {
            out.line("^" + ENTRY + ":");
        }
        for (Statement statement : statements) {
            switch (statement) {
                case Label label -> out.line((label.opensBlock() ? "^" : "") + label);
                case Directive directive -> print(directive);
                case Instruction instruction -> print(instruction);
            }
        }
        out.line("}");
    }

    private void print(Directive directive) {
        List<String> arguments = directive.arguments();
        switch (directive.kind()) {
            case SUCCESSORS -> out.line("  " + SUCCESSORS + ": ^" + String.join(", ^", arguments));
            case PHI ->
                out.line("  " + arguments.getFirst() + " = "
                        + call(StirInstructionParser.PHI, arguments.subList(1, arguments.size())));
            case OTHER, DEBUG -> out.line("  " + call(StirInstructionParser.DIRECTIVE, words(directive)));
            case EXPANDED -> {}
        }
    }

    private static List<String> words(Directive directive) {
        String[] words = directive.toString().lines().findFirst().orElse("").split("[\\s,]+", 3);
        return Stream.of(words).map(word -> '"' + word.replace("\"", "") + '"').toList();
    }

    private void print(Instruction instruction) {
        List<String> results = new ArrayList<>();
        List<String> sources = new ArrayList<>();
        List<String> attributes = attributes(instruction, sort(instruction, results, sources));
        Annotations.Ir ir = instruction.annotations().ir();
        if (ir.listsScc()) {
            if (instruction.writes(Registers.SCC)) results.add(StirInstructionParser.SCC);
            if (instruction.reads(Registers.SCC)) sources.add(StirInstructionParser.SCC);
        }
        if (ir.listsTokens()) listTokens(instruction, results, sources);
        out.append("  " + (results.isEmpty() ? "" : String.join(", ", results) + " = "));
        out.line(call(instruction.mnemonic(), sources) + " { " + String.join(", ", attributes) + " }");
        Instruction second = instruction.dual();
        if (second != null) print(second);
    }

    /** Sorts the operands into results and sources, and returns the fields that say how sources are modified. */
    private static List<String> sort(Instruction instruction, List<String> results, List<String> sources) {
        List<String> modified = new ArrayList<>();
        List<String> tied = new ArrayList<>();
        int destinations = instruction.annotations().ir().destinations();
        for (int i = 0; i < instruction.operands().size(); i++) {
            Operand operand = instruction.operands().get(i);
            Slot slot = instruction.isOpaque() || destinations != Annotations.UNSET
                    ? null
                    : instruction.form().slots().get(i);
            boolean isResult = slot != null ? slot.isWritten() : i < destinations;
            if (isResult || (i == 0 && operand instanceof HardwareRegister)) {
                results.add(text(operand));
                if (slot != null && slot.use() == Slot.Use.READ_WRITE) tied.add(text(operand));
                continue;
            }
            int bits = operand instanceof Register register ? register.sourceModifiers() : 0;
            if ((bits & Register.NEG) != 0) modified.add("neg_src" + sources.size() + " = true");
            if ((bits & Register.ABS) != 0) modified.add("abs_src" + sources.size() + " = true");
            sources.add(text(operand));
        }
        sources.addAll(tied);
        return modified;
    }

    private static void listTokens(Instruction instruction, List<String> results, List<String> sources) {
        boolean isBarrier = instruction.is(Kind.BARRIER);
        boolean writes =
                instruction.transfersLds() ? !instruction.mnemonic().contains("store") : instruction.has(Trait.STORE);
        for (int token : instruction.tokens()) {
            if (isBarrier || writes) results.add(StirInstructionParser.TOKEN_PREFIX + token);
            if (isBarrier || !writes) sources.add(StirInstructionParser.TOKEN_PREFIX + token);
        }
    }

    private List<String> attributes(Instruction instruction, List<String> sourceModifiers) {
        Cycles counts = cycles.apply(instruction);
        List<String> attributes =
                new ArrayList<>(List.of("issueCycles = " + counts.issue(), "latencyCycles = " + counts.latency()));
        String waitGroup = WaitAttributes.group(instruction);
        attributes.addAll(waitGroup != null ? List.of(waitGroup) : Attributes.groups(instruction));
        if (!sourceModifiers.isEmpty()) attributes.add(Attributes.group("vop3", sourceModifiers));
        String jumpTarget = instruction.annotations().ir().jumpTarget();
        if (jumpTarget != null) attributes.add(Attributes.group("label", List.of("label = \"" + jumpTarget + "\"")));
        List<Integer> tokens = instruction.annotations().tokens();
        if (!tokens.isEmpty())
            attributes.add(Attributes.group(
                    "memtoken", List.of("tokens = " + tokens.toString().replace(" ", ""))));
        return attributes;
    }

    private static String call(String mnemonic, List<String> sources) {
        return "\"st." + mnemonic + "\"(" + String.join(", ", sources) + ")";
    }

    private static String text(Operand operand) {
        return switch (operand) {
            case Register register -> text(register);
            case Constant number when number.isFloat() -> text(Double.longBitsToDouble(number.value()));
            case Constant number -> Long.toString(number.value());
            case HardwareRegister bits -> bits.toString();
            default ->
                operand.toString().matches("[A-Za-z_.$][\\w.$]*")
                        ? operand.toString()
                        : '"' + operand.toString().replace("\"", "") + '"';
        };
    }

    private static String text(Register register) {
        String name = Registers.name(register.first(), register.count())
                + register.half().suffix();
        if (Registers.isAgpr(register.first())) return "acc" + name.substring(1);
        return Character.isLetter(name.charAt(name.length() - 1)) && !Registers.isVector(register.first())
                ? name + "0"
                : name;
    }

    /** Six decimals, unless they would change the number. */
    private static String text(double value) {
        String rounded = String.format(Locale.ROOT, "%.6f", value);
        return Double.parseDouble(rounded) == value
                ? rounded
                : Double.toString(value).replace('E', 'e');
    }
}
