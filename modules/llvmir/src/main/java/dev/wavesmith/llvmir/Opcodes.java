package dev.wavesmith.llvmir;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words that can start an instruction. */
final class Opcodes {
    private static final Set<String> TERMINATORS =
            words("ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable");
    private static final Set<String> CALL_PREFIXES = words("tail musttail notail");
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
    /** A word, and the opcode that it begins. */
    record Word(String text, String opcode, boolean terminates) {}

    /** An open hash table that is searched with bytes, so that an instruction makes no string. */
    private static final @Nullable Word[] ALL = new Word[1 << 9];

    static {
        for (String opcode : TERMINATORS) add(new Word(opcode, opcode.intern(), true));
        for (String opcode : OTHERS) add(new Word(opcode, opcode.intern(), false));
        for (String prefix : CALL_PREFIXES) add(new Word(prefix, "call", false));
    }

    private Opcodes() {}

    static @Nullable Word find(SourceText source, int start, int end) {
        int hash = 0;
        for (int at = start; at < end; at++) hash = 31 * hash + source.bytes[at];
        for (; ; hash++) {
            Word word = ALL[hash & ALL.length - 1];
            if (word == null || (word.text.length() == end - start && source.startsWith(word.text, start))) return word;
        }
    }

    private static void add(Word word) {
        int hash = word.text.hashCode();
        while (ALL[hash & ALL.length - 1] != null) hash++;
        ALL[hash & ALL.length - 1] = word;
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }
}
