package dev.wavesmith.llvmir;

import dev.wavesmith.base.InputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction's place in the text. Its operands are parsed each time that they are asked for. */
public final class Instruction {
    private static final String DEBUG = "!dbg";
    private static final boolean[] PLAIN = Scanner.table(Scanner.NAME_CHARACTERS + " %+");

    private final SourceText source;
    private final String opcode;
    private final int block;
    private final int opcodeStart;
    final int start;
    int end;
    private @Nullable String callee;

    Instruction(SourceText source, String opcode, int block, int start, int opcodeStart, int end) {
        this.source = source;
        this.opcode = opcode;
        this.block = block;
        this.start = start;
        this.opcodeStart = opcodeStart;
        this.end = end;
    }

    /** The opcode, which is {@code call} for every kind of tail call too. */
    public String opcode() {
        return opcode;
    }

    public boolean is(String name) {
        return opcode.equals(name);
    }

    public boolean isMustTail() {
        return source.startsWith("musttail", opcodeStart);
    }

    /** The number of its block in the function. */
    public int block() {
        return block;
    }

    public String text() {
        return source.slice(start, end);
    }

    /** The value that it defines, such as {@code %7}, or an empty string. */
    public String result() {
        return start == opcodeStart ? "" : source.slice(start, new Scanner(source).nameEnd(start + 1));
    }

    /** The name of the function that a direct call goes to; otherwise an empty string. */
    public String callee() {
        if (callee == null) callee = is("call") ? findCallee() : "";
        return callee;
    }

    private String findCallee() {
        // The first sign of a name decides most calls without splitting them into tokens.
        for (int at = opcodeStart; at < end; at++) {
            byte c = source.bytes[at];
            if (c == '@') return Names.decode(source.slice(at, new Scanner(source).nameEnd(at + 1)));
            if (c == '%' || c == '"') break;
        }
        List<String> tokens = tokens();
        int list = argumentList(tokens);
        return list > 0 && tokens.get(list - 1).startsWith("@") ? Names.decode(tokens.get(list - 1)) : "";
    }

    /** The text of the inline assembly that it calls, or an empty string. */
    public String assembly() {
        if (!is("call") || !callee().isEmpty() || !text().contains(" asm ")) return "";
        List<String> tokens = tokens();
        int list = argumentList(tokens);
        // The tokens before the arguments are the text, a comma and the constraints.
        return list > 3 && tokens.get(list - 1).startsWith("\"") ? Names.decode(tokens.get(list - 3)) : "";
    }

    /** A call's arguments. */
    public List<Operand> arguments() {
        List<String> tokens = tokens();
        int list = argumentList(tokens);
        return list < 0 ? List.of() : Operand.all(Tokens.items(tokens.get(list)));
    }

    public Operand argument(int index) {
        return require(arguments(), index);
    }

    /** The type that a call returns, as an operand without a value. */
    public Operand returned() {
        List<String> tokens = tokens();
        int callee = argumentList(tokens) - 1;
        if (callee < 2) return new Operand("", "");
        int typeStart = tokens.get(callee - 1).startsWith("addrspace") ? callee - 2 : callee - 1;
        return Operand.of(tokens.subList(typeStart, callee));
    }

    /** The operands of a memory instruction or a cast. The first of a load or an element address is only a type. */
    public List<Operand> operands() {
        List<String> tokens = tokens();
        int first = 1;
        while (first < tokens.size() && Opcodes.MODIFIERS.contains(tokens.get(first))) first++;
        if (is("atomicrmw") && first < tokens.size()) first++;
        List<List<String>> items = Tokens.split(tokens.subList(first, tokens.size()));
        items.removeIf(item -> item.isEmpty()
                || item.getFirst().equals("align")
                || item.getFirst().startsWith("!"));
        return Operand.all(items);
    }

    /** The address space that a load or store goes to. */
    public int accessedSpace() {
        // Most are plain enough to tell without splitting them into tokens: the pointer follows the only early comma.
        int at = opcodeStart;
        while (at < end && PLAIN[source.bytes[at] & 0xFF]) at++;
        if (source.startsWith(", ptr %", at)) return 0;
        int digit = at + ", ptr addrspace(".length();
        boolean plain = source.startsWith(", ptr addrspace(", at) && source.byteAt(digit + 1) == ')';
        return plain ? source.byteAt(digit) - '0' : operand(1).addressSpace();
    }

    /** An operand that must have a value. */
    public Operand operand(int index) {
        return require(operands(), index);
    }

    public InputException lacksOperand() {
        return error("this " + opcode + " lacks an operand");
    }

    public InputException error(String message) {
        return source.error(start, message);
    }

    /** Whether an alloca's number of elements is known only at run time. */
    boolean hasVariableCount() {
        return operands().size() > 1 && operands().get(1).isLocal();
    }

    /** The labels that a terminator can go to. */
    public List<String> successors() {
        List<String> labels = new ArrayList<>();
        addLabels(tokens(), labels);
        return labels;
    }

    /** The reference to its debug location, such as {@code !12}, or an empty string. */
    public String debugLocation() {
        // Attachments come last, so the search ends at the first string from the end.
        for (int at = end - 1; at > opcodeStart && source.bytes[at] != '"'; at--) {
            if (source.bytes[at] != '!' || !source.startsWith(DEBUG, at)) continue;
            Scanner scanner = new Scanner(source);
            int node = scanner.skipTrivia(at + DEBUG.length());
            if (Character.isDigit(source.byteAt(node + 1))) return source.slice(node, scanner.nameEnd(node + 1));
        }
        return text().contains(DEBUG) ? Tokens.after(tokens(), DEBUG) : "";
    }

    private List<String> tokens() {
        return Tokens.of(source.slice(opcodeStart, end));
    }

    private Operand require(List<Operand> operands, int index) {
        if (index < operands.size() && !operands.get(index).value().isEmpty()) return operands.get(index);
        throw lacksOperand();
    }

    /** The arguments are the last group that is not part of a keyword, such as {@code memory(read)}. */
    private static int argumentList(List<String> tokens) {
        int at = tokens.size() - 1;
        while (at >= 0 && !tokens.get(at).startsWith("(")) at--;
        return at;
    }

    private static void addLabels(List<String> tokens, List<String> labels) {
        for (int i = 0; i < tokens.size(); i++) {
            if (i > 0 && tokens.get(i - 1).equals("label")) {
                labels.add(Names.decode(tokens.get(i)));
            } else if (tokens.get(i).startsWith("[") && tokens.get(i).contains("label")) {
                for (List<String> item : Tokens.items(tokens.get(i))) addLabels(item, labels);
            }
        }
    }
}
