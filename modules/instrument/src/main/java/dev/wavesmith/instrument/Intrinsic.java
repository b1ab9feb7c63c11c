package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.ModulePatch;
import dev.wavesmith.llvmir.Operand;
import java.util.StringJoiner;

/** The intrinsics that the pass looks for or calls. */
enum Intrinsic {
    TRACE_DATA("llvm.amdgcn.s.ttracedata", "void", "i32"),
    TRACE_DATA_SHORT("llvm.amdgcn.s.ttracedata.imm", "void", "i16 immarg"),
    SCHEDULING_BARRIER("llvm.amdgcn.sched.barrier", "void", "i32 immarg"),
    GET_REGISTER("llvm.amdgcn.s.getreg", "i32", "i32 immarg"),
    READ_FIRST_LANE("llvm.amdgcn.readfirstlane.i32", "i32", "i32"),
    READ_LANE("llvm.amdgcn.readlane.i32", "i32", "i32, i32");

    final String function;
    private final String result;
    private final String parameters;

    Intrinsic(String function, String result, String parameters) {
        this.function = function;
        this.result = result;
        this.parameters = parameters;
    }

    String call(Operand... arguments) {
        StringJoiner call = new StringJoiner(", ", "call " + result + " @" + function + "(", ")");
        for (Operand argument : arguments) call.add(argument.toString());
        return call.toString();
    }

    void declareIn(ModulePatch patch) {
        patch.declare(function, result, parameters);
    }
}
