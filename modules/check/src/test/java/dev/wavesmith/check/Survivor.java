package dev.wavesmith.check;

import dev.wavesmith.check.Mutants.Mutant;
import java.util.List;
import java.util.regex.Pattern;

/** Guards that LLVM puts back though no register is at risk. They are told from the machine IR, not by the checker. */
enum Survivor {
    /** The memory model's waits: before a barrier, an atomic or a cache operation. */
    MEMORY_ORDER,
    /** A function starts by waiting on every counter, used or not. */
    FUNCTION_ENTRY,
    /** A wait for the sources of a memory instruction, after a wait that shows it to have read them. */
    ALREADY_DONE,
    /** The hardware waits for vector addresses before a scalar load, and the other way round. */
    OTHER_KIND_OF_LOAD,
    /** LLVM ends a run of loads before any store. */
    STORE_AFTER_LOAD,
    /** LLVM waits ahead of a loop, to spare it a wait inside. */
    AHEAD_OF_LOOP,
    UNEXPLAINED;

    private static final Pattern MEMORY =
            Pattern.compile("\\b(GLOBAL|FLAT|SCRATCH|BUFFER|DS|S)_(LOAD|STORE|ATOMIC|READ|WRITE)");
    private static final Pattern FULL_WAIT = Pattern.compile("S_WAIT_(LOADCNT|STORECNT|DSCNT|KMCNT|XCNT)\\w* 0\\b");
    private static final Pattern ORDERING = Pattern.compile("S_BARRIER|_ATOMIC_|_INV\\b|_WB");

    static Survivor of(Mutant mutant) {
        String next = firstCode(mutant.later());
        boolean isForSources =
                mutant.before().startsWith("S_WAIT_XCNT") || mutant.before().startsWith("S_WAITCNT_DEPCTR");
        if (isForSources && followsFullWait(mutant.earlier())) return ALREADY_DONE;
        if (mutant.before().startsWith("S_WAIT_XCNT") && MEMORY.matcher(next).find() && !next.contains("DS_"))
            return OTHER_KIND_OF_LOAD;
        if (mutant.before().startsWith("S_NOP"))
            return next.matches(".*_(STORE|ATOMIC)_.*") ? STORE_AFTER_LOAD : UNEXPLAINED;
        if (ORDERING.matcher(next).find()) return MEMORY_ORDER;
        if (mutant.before().startsWith("S_WAITCNT ") && next.strip().startsWith("bb.")) return AHEAD_OF_LOOP;
        return firstCode(mutant.earlier()).contains("bb.0") ? FUNCTION_ENTRY : UNEXPLAINED;
    }

    /** In the order of the text. A call waits for everything. */
    private static boolean followsFullWait(List<String> earlier) {
        for (String line : earlier) {
            if (FULL_WAIT.matcher(line).find() || line.contains("SI_CALL")) return true;
            if (MEMORY.matcher(line).find()) return false;
        }
        return false;
    }

    private static String firstCode(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.matches("\\s*(S_WAIT.*|S_SETREG.*|liveins.*|successors.*|BUNDLE.*|S_CLAUSE.*)?"))
                .findFirst()
                .orElse("");
    }
}
