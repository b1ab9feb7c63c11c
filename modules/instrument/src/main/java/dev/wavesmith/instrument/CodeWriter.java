package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.FunctionBody;
import dev.wavesmith.llvmir.FunctionPatch;
import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.llvmir.Operand;
import org.jspecify.annotations.Nullable;

/** Writes new instructions and blocks at one place in a function, and names them. */
final class CodeWriter {
    private final FunctionPatch patch;
    private final SharedCode shared;
    private int position;
    private String location = "";
    private @Nullable Instruction located;
    private int values;
    private int labels;

    CodeWriter(FunctionBody body, SharedCode shared) {
        this.patch = new FunctionPatch(body);
        this.shared = shared;
    }

    /** Gives a new instruction the debug location of an old one. */
    static String withLocation(String instruction, Instruction origin) {
        String reference = origin.debugLocation();
        return reference.isEmpty() ? instruction : instruction + ", !dbg " + reference;
    }

    FunctionPatch patch() {
        return patch;
    }

    void moveBefore(int instruction) {
        position = instruction;
    }

    void locateAt(Instruction origin) {
        if (!origin.equals(located)) location = withLocation("", origin);
        located = origin;
    }

    void line(String instruction) {
        patch.newLineBefore(position).append(instruction).append(location).append('\n');
    }

    /** A name for a value that {@link #define} writes later. */
    Operand fresh(String type) {
        return new Operand(type, "%sqtt." + values++);
    }

    Operand define(Operand name, String instruction) {
        patch.newLineBefore(position)
                .append(name.value())
                .append(" = ")
                .append(instruction)
                .append(location)
                .append('\n');
        return name;
    }

    Operand value(String type, String instruction) {
        return define(fresh(type), instruction);
    }

    /** Writes an operation such as {@code shl}, whose result has the type of its operands. */
    Operand binary(String opcode, Operand left, Object right) {
        return value(left.type(), opcode + " " + left + ", " + right);
    }

    Operand cast(String opcode, Operand from, String type) {
        return value(type, opcode + " " + from + " to " + type);
    }

    /** Makes a word of a value that may differ from lane to lane. */
    Operand firstLane(Operand given) {
        if (given.integer().isPresent())
            return Operand.i32((int) given.integer().getAsLong());
        Operand word = given.type().equals("i32")
                ? given
                : cast(given.bytes() > Integer.BYTES ? "trunc" : "zext", given, "i32");
        return value("i32", call(Intrinsic.READ_FIRST_LANE, word));
    }

    /** The text of a call, whose callee is then declared. */
    String call(Intrinsic intrinsic, Operand... arguments) {
        shared.use(intrinsic);
        return intrinsic.call(arguments);
    }

    /** A suffix that no label has had yet. */
    String labelSuffix() {
        return labels++ == 0 ? "" : Integer.toString(labels - 1);
    }

    void startBlock(String label) {
        patch.startBlockBefore(position, label);
    }

    void jumpTo(String label) {
        line("br label %" + label);
        startBlock(label);
    }
}
