package dev.wavesmith.llvmir;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words that can start an instruction. */
final class Opcodes {
    static final Set<String> TERMINATORS =
            words("ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable");
    static final Set<String> CALL_PREFIXES = words("tail musttail notail");
    /** LLVM prints these parts of {@code invoke}, {@code callbr} and {@code landingpad} on lines of their own. */
    static final Set<String> CONTINUATIONS = words("to unwind cleanup catch filter");
    /** Words between a memory instruction's opcode and its first type. */
    static final Set<String> MODIFIERS = words("atomic volatile weak inalloca swifterror inbounds nuw nusw");

    private static final Set<String> OTHERS = words("""
            fneg add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr and or xor \
            extractelement insertelement shufflevector extractvalue insertvalue \
            alloca load store fence cmpxchg atomicrmw getelementptr \
            trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast \
            addrspacecast icmp fcmp phi select freeze call va_arg landingpad catchpad cleanuppad""");
    private static final Map<String, String> ALL = new HashMap<>();

    static {
        for (String opcode : TERMINATORS) ALL.put(opcode, opcode);
        for (String opcode : OTHERS) ALL.put(opcode, opcode);
        for (String prefix : CALL_PREFIXES) ALL.put(prefix, "call");
    }

    private Opcodes() {}

    /** The one shared string for the opcode that {@code word} begins, or null. */
    static @Nullable String find(String word) {
        return ALL.get(word);
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }
}
