package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.Operand;
import dev.wavesmith.markers.ClockLayout;
import dev.wavesmith.markers.MarkerWord;
import java.util.Optional;

/** Writes the instructions that put one word into the trace. */
final class WordWriter {
    private static final String SKIP_LABEL = ".Lsqtt_skip_${:uid}";
    /** A line break, as a string of IR holds it. */
    private static final String NEXT = "\\0A";

    private final CodeWriter code;
    private final Family family;
    private final ClockLayout clock;
    /** If present, each word checks this scalar itself, and is skipped when it is 0. */
    private final Optional<Operand> guard;

    WordWriter(CodeWriter code, Family family, ClockLayout clock, Optional<Operand> guard) {
        this.code = code;
        this.family = family;
        this.clock = family.clock == Family.Clock.NONE ? ClockLayout.NONE : clock;
        this.guard = guard;
    }

    /** A word that the pass has made. */
    void header(int word) {
        if (clock.isPacked()) scalar(code.binary("or", code.binary("shl", readClock(), clock.position()), word));
        else if (family.hasShortForm && MarkerWord.fitsShortForm(word)) shortForm(word);
        else scalar(Operand.i32(word));
    }

    /** A user's number keeps all its bits. Only an exit gets the clock, since no reader can tell whose it is. */
    void numeric(Mark.Numeric numeric) {
        long constant = numeric.word().integer().orElse(-1);
        if (numeric.shortForm()) constant &= MarkerWord.SHORT_FORM_MASK;
        if (constant == MarkerWord.EXIT && clock.isPacked()) header(MarkerWord.EXIT);
        else if (numeric.shortForm() && family.hasShortForm) shortForm((int) constant);
        else if (numeric.shortForm()) scalar(Operand.i32((int) constant));
        else scalar(code.firstLane(numeric.word()));
    }

    /** LLVM's own lowering leaves out the wait after M0 is written, hence assembly. M0 is reserved, so it is an output. */
    void scalar(Operand word) {
        code.value("i32", "call i32 " + assembly(throughM0(guard.isEmpty() ? "$1" : "$2"), "={m0},", word));
    }

    void execMask() {
        String text = throughM0("exec_lo") + NEXT + throughM0("exec_hi");
        code.value("i32", "call i32 asm sideeffect \"" + text + "\", \"={m0}\"() convergent");
    }

    private void shortForm(int word) {
        Operand immediate = new Operand("i16", Integer.toString(word));
        if (guard.isEmpty()) code.line(code.call(Intrinsic.TRACE_DATA_SHORT, immediate));
        else code.line("call void " + assembly("s_ttracedata_imm $1", "", immediate));
    }

    private String throughM0(String source) {
        return "s_mov_b32 m0, " + source + NEXT + "s_nop " + family.m0Wait + NEXT + "s_ttracedata";
    }

    /** The operands are numbered from 0: the output if there is one, the guard if there is one, and the word. */
    private String assembly(String text, String output, Operand word) {
        String constraints = word.isLocal() ? "s" : "i";
        String arguments = word.toString();
        if (guard.isPresent()) {
            text = "s_cmp_lg_u32 " + (output.isEmpty() ? "$0" : "$1") + ", 0" + NEXT + "s_cbranch_scc0 " + SKIP_LABEL
                    + NEXT + text + NEXT + SKIP_LABEL + ":";
            // Without this, the compiler may keep a comparison's result in SCC across the marker.
            constraints = "s," + constraints + ",~{scc}";
            arguments = guard.get() + ", " + word;
        }
        return "asm sideeffect \"" + text + "\", \"" + output + constraints + "\"(" + arguments + ") convergent";
    }

    /** The clock's window in the low bits; what lies above it is shifted out later. */
    private Operand readClock() {
        if (family.clock == Family.Clock.REGISTER) {
            Operand field = Operand.i32(HardwareField.shaderCycles(clock.shift(), clock.bits()));
            return code.value("i32", code.call(Intrinsic.GET_REGISTER, field));
        }
        Operand cycles = code.value("i64", "call i64 asm sideeffect \"s_get_shader_cycles_u64 $0\", \"=s\"()");
        return code.binary("lshr", code.cast("trunc", cycles, "i32"), clock.shift());
    }
}
