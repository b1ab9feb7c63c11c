package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.Operand;
import dev.wavesmith.markers.AddressTrace;
import java.util.List;

/** Writes the payload that {@link AddressTrace} describes. */
final class AddressWriter {
    private final CodeWriter code;
    private final WordWriter words;
    private final SharedCode shared;

    AddressWriter(CodeWriter code, WordWriter words, SharedCode shared) {
        this.code = code;
        this.words = words;
        this.shared = shared;
    }

    void write(Mark.Address mark) {
        AddressTrace trace = mark.marker().addressTrace().orElseThrow();
        List<Operand> address = mark.access().address();
        Operand first = address.getFirst();
        List<Operand> ofEachLane = switch (trace.space()) {
            case GLOBAL -> lowTwoWords(code.cast("ptrtoint", first, "i64"));
            case LDS -> List.of(code.cast("ptrtoint", first, "i32"));
            case PERMUTE -> List.of(first);
            case BUFFER, STRUCT_BUFFER -> List.of(address.get(address.size() - 2));
        };
        words.execMask();
        if (address.size() > 1) {
            for (Operand word : descriptorWords(first)) words.scalar(code.firstLane(word));
            words.scalar(code.firstLane(address.getLast()));
        }
        loopOverLanes(ofEachLane, trace.lanes());
        if (trace.space() == AddressTrace.Space.STRUCT_BUFFER) loopOverLanes(List.of(address.get(1)), trace.lanes());
    }

    private List<Operand> descriptorWords(Operand descriptor) {
        if (descriptor.type().startsWith("ptr")) return lowTwoWords(code.cast("ptrtoint", descriptor, "i128"));
        return List.of(
                code.value("i32", "extractelement ", descriptor, ", i32 0"),
                code.value("i32", "extractelement ", descriptor, ", i32 1"));
    }

    private List<Operand> lowTwoWords(Operand wide) {
        Operand low = code.cast("trunc", wide, "i32");
        return List.of(low, code.cast("trunc", code.binary("lshr", wide, Integer.SIZE), "i32"));
    }

    private void loopOverLanes(List<Operand> values, int lanes) {
        String suffix = code.labelSuffix();
        String before = "sqtt.lanes" + suffix;
        String loop = "sqtt.lanes.loop" + suffix;
        String after = "sqtt.lanes.after" + suffix;
        Operand next = code.fresh("i32");
        code.jumpTo(before);
        code.jumpTo(loop);
        Operand lane = code.value("i32", "phi i32 [ 0, %", before, " ], [ ", next.value(), ", %", loop, " ]");
        for (Operand value : values)
            words.scalar(code.value("i32", code.call(Intrinsic.READ_LANE), value, ", ", lane, ")"));
        code.define(next, "add ", lane, ", 1");
        Operand done = code.value("i1", "icmp eq ", next, ", ", lanes);
        code.line("br ", done, ", label %", after, ", label %", loop, ", !llvm.loop ", shared.rolledLoop());
        code.startBlock(after);
    }
}
