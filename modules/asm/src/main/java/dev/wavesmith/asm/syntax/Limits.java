package dev.wavesmith.asm.syntax;

import dev.wavesmith.base.Texts;

/** Stops runaway macros, repeats and includes. The limits lie far above what shipped kernels need. */
final class Limits {
    /** Of macros, repeats and includes within each other, and of parentheses. */
    static final int NESTING = 200;

    static final int ARGUMENT_BYTES = 1 << 20;

    private static final long EXPANDED_LINES = 4_000_000;
    private static final int EXPANDED_MEBIBYTES = 256;
    static final long EXPANDED_BYTES = (long) EXPANDED_MEBIBYTES << 20;

    private long lines;
    private long bytes;
    private int depth;

    /** Counts text that is about to be read. */
    void charge(Scanner call, Scanner text) {
        lines += lineCount(text);
        bytes += text.end - text.at;
        if (lines > EXPANDED_LINES || bytes > EXPANDED_BYTES) throw tooMuch(call);
    }

    /** Refuses a repeat at once if it is bound to pass the limit. */
    void require(Scanner call, Scanner body, long times) {
        if (times > (EXPANDED_LINES - lines) / lineCount(body)) throw tooMuch(call);
    }

    /** Even an empty text counts for one. */
    private static long lineCount(Scanner text) {
        long count = 0;
        for (int at = text.at; at < text.end; at++) {
            if (text.text[at] == '\n') count++;
        }
        return Math.max(count, 1);
    }

    static SyntaxException tooMuch(Scanner call) {
        return call.statementError("macros, repeats and includes may expand to " + Texts.grouped(EXPANDED_LINES)
                + " lines and " + EXPANDED_MEBIBYTES + " MiB in all");
    }

    void enter(Scanner call) {
        if (++depth > NESTING) {
            throw call.statementError("macros, repeats and includes may nest " + NESTING + " deep");
        }
    }

    void leave() {
        depth--;
    }
}
