package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.FunctionBody;
import dev.wavesmith.llvmir.FunctionPatch;
import dev.wavesmith.llvmir.Instruction;
import dev.wavesmith.llvmir.Operand;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes new instructions and blocks at one place in a function, and names them. An instruction is given as its parts,
 * since joining them first would take most of the time of an address trace.
 */
final class CodeWriter {
    private final FunctionPatch patch;
    private final SharedCode shared;
    private final Set<Intrinsic> called = EnumSet.noneOf(Intrinsic.class);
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

    void line(Object... parts) {
        finish(patch.newLineBefore(position), parts);
    }

    /** A name for a value that {@link #define} writes later. */
    Operand fresh(String type) {
        return new Operand(type, "%sqtt." + values++);
    }

    Operand define(Operand name, Object... parts) {
        finish(patch.newLineBefore(position).append(name.value()).append(" = "), parts);
        return name;
    }

    Operand value(String type, Object... parts) {
        return define(fresh(type), parts);
    }

    /** Writes an operation such as {@code shl}, whose result has the type of its operands. */
    Operand binary(String opcode, Operand left, Object right) {
        return value(left.type(), opcode, " ", left, ", ", right);
    }

    Operand cast(String opcode, Operand from, String type) {
        return value(type, opcode, " ", from, " to ", type);
    }

    /** Makes a word of a value that may differ from lane to lane. */
    Operand firstLane(Operand given) {
        if (given.integer().isPresent())
            return Operand.i32((int) given.integer().getAsLong());
        Operand word = given.type().equals("i32")
                ? given
                : cast(given.bytes() > Integer.BYTES ? "trunc" : "zext", given, "i32");
        return value("i32", call(Intrinsic.READ_FIRST_LANE), word, ")");
    }

    /** The text of a call up to its arguments. The callee is then declared. */
    String call(Intrinsic intrinsic) {
        if (called.add(intrinsic)) shared.use(intrinsic);
        return intrinsic.opening;
    }

    /** A suffix that no label has had yet. */
    String labelSuffix() {
        return labels++ == 0 ? "" : Integer.toString(labels - 1);
    }

    void startBlock(String label) {
        patch.startBlockBefore(position, label);
    }

    void jumpTo(String label) {
        line("br label %", label);
        startBlock(label);
    }

    private void finish(StringBuilder line, Object[] parts) {
        for (Object part : parts) {
            if (part instanceof Operand operand)
                line.append(operand.type()).append(' ').append(operand.value());
            else line.append(part.toString());
        }
        line.append(location).append('\n');
    }
}
