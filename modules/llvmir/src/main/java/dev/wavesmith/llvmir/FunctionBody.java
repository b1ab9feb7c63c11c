package dev.wavesmith.llvmir;

import dev.wavesmith.base.Texts;
import java.util.ArrayList;
import java.util.List;

/** A function's instructions in one list, and the labels of its blocks. Debug records are not instructions. */
public final class FunctionBody {
    private static final int SHOWN_CHARACTERS = 40;

    private final IrFunction function;
    private final SourceText source;
    private final Scanner scanner;
    private final List<Instruction> instructions = new ArrayList<>();
    /** A block without a label in the text has an empty one. */
    private final List<String> labels = new ArrayList<>();

    private final List<Span> useListOrders = new ArrayList<>();
    private boolean blockIsOpen;

    FunctionBody(IrFunction function, SourceText source) {
        this.function = function;
        this.source = source;
        this.scanner = new Scanner(source);
        int close = function.end - 1;
        for (int at = scanner.skipTrivia(function.bodyStart + 1); at < close; at = scanner.skipTrivia(at)) {
            at = readStatement(at, close);
        }
        if (blockIsOpen || labels.isEmpty()) throw source.error(close, "the last block has no terminator");
    }

    public IrFunction function() {
        return function;
    }

    public List<Instruction> instructions() {
        return instructions;
    }

    public int blockCount() {
        return labels.size();
    }

    /** The name that branches and phis use for a block. One without a label takes the next free number. */
    public String label(int block) {
        if (!labels.get(block).isEmpty()) return labels.get(block);
        long next = function.unnamedParameters();
        int current = -1;
        for (Instruction instruction : instructions) {
            if (instruction.block() != current) {
                current = instruction.block();
                if (current == block) break;
                next = labels.get(current).isEmpty() ? next + 1 : numberAfter(labels.get(current), next);
            }
            next = numberAfter(Names.decode(instruction.result()), next);
        }
        return Long.toString(next);
    }

    List<Span> useListOrders() {
        return useListOrders;
    }

    private static long numberAfter(String name, long otherwise) {
        return new Operand("i32", name).integer().orElse(otherwise - 1) + 1;
    }

    private int readStatement(int start, int close) {
        int nameEnd = scanner.nameEnd(start);
        if (nameEnd > start && source.byteAt(nameEnd) == ':') {
            if (blockIsOpen) throw source.error(start, "the block before this label has no terminator");
            openBlock(Names.decode(source.slice(start, nameEnd)));
            return nameEnd + 1;
        }
        int end = scanner.statementEnd(start);
        if (end > close || end <= start) throw source.error(start, "a bracket is never closed");
        if (!source.startsWith("#dbg_", start)) readInstruction(start, end);
        return end;
    }

    private void readInstruction(int start, int end) {
        int opcodeStart = start;
        if (source.byteAt(start) == '%') {
            int equals = scanner.skipTrivia(scanner.nameEnd(start + 1));
            if (source.byteAt(equals) != '=') throw source.error(start, "expected '=' after the name of a value");
            opcodeStart = scanner.skipTrivia(equals + 1);
        }
        int opcodeEnd = scanner.nameEnd(opcodeStart);
        Opcodes.Word known = Opcodes.find(source, opcodeStart, opcodeEnd);
        if (known != null) {
            if (!blockIsOpen) openBlock("");
            instructions.add(new Instruction(source, known.opcode(), labels.size() - 1, start, opcodeStart, end));
            blockIsOpen = !known.terminates();
            return;
        }
        String word = source.slice(opcodeStart, opcodeEnd);
        if (word.equals("uselistorder")) {
            useListOrders.add(new Span(start, end));
        } else if (continuesInstruction(word, start)) {
            instructions.getLast().end = end;
        } else {
            String found = Texts.printable(Texts.shorten(source.slice(start, end), SHOWN_CHARACTERS));
            throw source.error(start, "expected an instruction, but found '" + found + "'");
        }
    }

    /** Whether a line can only be the rest of the instruction before it. */
    private boolean continuesInstruction(String firstWord, int start) {
        return !instructions.isEmpty()
                && (Opcodes.CONTINUATIONS.contains(firstWord) || "\"@[(#".indexOf(source.byteAt(start)) >= 0);
    }

    private void openBlock(String label) {
        labels.add(label);
        blockIsOpen = true;
    }
}
