package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.Operand;
import dev.wavesmith.markers.ClockLayout;
import dev.wavesmith.markers.MarkerWord;
import java.util.Optional;

/** Writes the instructions that put one word into the trace. */
final class WordWriter {
    private static final String CLOSING = ") convergent";
    private static final String SKIP_LABEL = ".Lsqtt_skip_${:uid}";
    /** A line break, as a string of IR holds it. */
    private static final String NEXT = "\\0A";

    private final CodeWriter code;
    private final Family family;
    private final ClockLayout clock;
    /** If present, each word checks this scalar itself, and is skipped when it is 0. */
    private final Optional<Operand> guard;
    // Calls of assembly, each up to the word that it writes.
    private final String ofConstant;
    private final String ofRegister;
    private final String ofExecMask;

    WordWriter(CodeWriter code, Family family, ClockLayout clock, Optional<Operand> guard) {
        this.code = code;
        this.family = family;
        this.clock = family.clock == Family.Clock.NONE ? ClockLayout.NONE : clock;
        this.guard = guard;
        // LLVM's own lowering leaves out the wait after M0 is written. M0 is reserved, so it is an output.
        String text = throughM0(guard.isEmpty() ? "$1" : "$2");
        this.ofConstant = "call i32 " + assembly(text, "={m0},", "i");
        this.ofRegister = "call i32 " + assembly(text, "={m0},", "s");
        this.ofExecMask =
                "call i32 asm sideeffect \"" + throughM0("exec_lo") + NEXT + throughM0("exec_hi") + "\", \"={m0}\"(";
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

    void scalar(Operand word) {
        code.value("i32", word.isLocal() ? ofRegister : ofConstant, word, CLOSING);
    }

    void execMask() {
        code.value("i32", ofExecMask, CLOSING);
    }

    private void shortForm(int word) {
        Operand immediate = new Operand("i16", Integer.toString(word));
        if (guard.isEmpty()) code.line(code.call(Intrinsic.TRACE_DATA_SHORT), immediate, ")");
        else code.line("call void ", assembly("s_ttracedata_imm $1", "", "i"), immediate, CLOSING);
    }

    private String throughM0(String source) {
        return "s_mov_b32 m0, " + source + NEXT + "s_nop " + family.m0Wait + NEXT + "s_ttracedata";
    }

    /** The operands are numbered from 0: the output if there is one, the guard if there is one, and the word. */
    private String assembly(String text, String output, String constraints) {
        String arguments = "";
        if (guard.isPresent()) {
            text = "s_cmp_lg_u32 " + (output.isEmpty() ? "$0" : "$1") + ", 0" + NEXT + "s_cbranch_scc0 " + SKIP_LABEL
                    + NEXT + text + NEXT + SKIP_LABEL + ":";
            // Without this, the compiler may keep a comparison's result in SCC across the marker.
            constraints = "s," + constraints + ",~{scc}";
            arguments = guard.get() + ", ";
        }
        return "asm sideeffect \"" + text + "\", \"" + output + constraints + "\"(" + arguments;
    }

    /** The clock's window in the low bits; what lies above it is shifted out later. */
    private Operand readClock() {
        if (family.clock == Family.Clock.REGISTER) {
            Operand field = Operand.i32(HardwareField.shaderCycles(clock.shift(), clock.bits()));
            return code.value("i32", code.call(Intrinsic.GET_REGISTER), field, ")");
        }
        Operand cycles = code.value("i64", "call i64 asm sideeffect \"s_get_shader_cycles_u64 $0\", \"=s\"()");
        return code.binary("lshr", code.cast("trunc", cycles, "i32"), clock.shift());
    }
}
