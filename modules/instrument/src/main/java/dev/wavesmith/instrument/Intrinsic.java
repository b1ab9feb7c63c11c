package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.ModulePatch;

/** The intrinsics that the pass looks for or calls. */
enum Intrinsic {
    TRACE_DATA("llvm.amdgcn.s.ttracedata", "void", "i32"),
    TRACE_DATA_SHORT("llvm.amdgcn.s.ttracedata.imm", "void", "i16 immarg"),
    SCHEDULING_BARRIER("llvm.amdgcn.sched.barrier", "void", "i32 immarg"),
    GET_REGISTER("llvm.amdgcn.s.getreg", "i32", "i32 immarg"),
    READ_FIRST_LANE("llvm.amdgcn.readfirstlane.i32", "i32", "i32"),
    READ_LANE("llvm.amdgcn.readlane.i32", "i32", "i32, i32");

    final String function;
    /** A call up to its first argument. */
    final String opening;

    private final String result;
    private final String parameters;

    Intrinsic(String function, String result, String parameters) {
        this.function = function;
        this.opening = "call " + result + " @" + function + "(";
        this.result = result;
        this.parameters = parameters;
    }

    void declareIn(ModulePatch patch) {
        patch.declare(function, result, parameters);
    }
}
