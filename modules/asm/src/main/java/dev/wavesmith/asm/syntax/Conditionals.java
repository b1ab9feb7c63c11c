package dev.wavesmith.asm.syntax;

import java.util.ArrayDeque;

/**
 * {@code .if} and its family. A branch that is not taken is skipped at once, as part of the directive before it, so the
 * only state is which conditionals are open.
 */
final class Conditionals {
    private final Names names;
    private final Evaluator evaluator;
    private final ArrayDeque<Scanner> open = new ArrayDeque<>();

    Conditionals(Names names, Evaluator evaluator) {
        this.names = names;
        this.evaluator = evaluator;
    }

    static boolean opens(String directive) {
        return directive.startsWith(".if");
    }

    /** Moves to the start of the branch that is taken, or through {@code .endif} if none is. */
    void begin(String directive, Scanner in) {
        Scanner start = in.rest();
        boolean taken = holds(directive, in);
        while (!taken) {
            in.expectStatementEnd();
            String next = skipBranch(in, true);
            if (next.equals(".endif")) return;
            taken = next.equals(".else") || evaluator.absolute(in) != 0;
        }
        open.push(start);
    }

    /** Ends the branch that was taken, at {@code .elseif}, {@code .else} or {@code .endif}. */
    void end(String directive, Scanner in) {
        if (open.poll() == null) throw in.statementError(directive + " without .if");
        if (!directive.equals(".endif")) skipBranch(in, false);
    }

    int depth() {
        return open.size();
    }

    /** {@code .exitm} leaves the conditionals that its macro has opened. */
    void unwind(int depth) {
        while (open.size() > depth) open.pop();
    }

    void requireClosed() {
        if (!open.isEmpty()) throw open.peek().error("no .endif closes this");
    }

    private String skipBranch(Scanner in, boolean stopAtElse) {
        int[] depth = {0};
        int start = in.skipUntil(names, word -> {
            if (opens(word)) depth[0]++;
            if (word.equals(".endif")) return depth[0]-- == 0;
            return stopAtElse && depth[0] == 0 && (word.equals(".else") || word.equals(".elseif"));
        });
        if (start < 0) throw in.statementError("no .endif closes this");
        return names.get(in.text, start, in.at).lowerCase;
    }

    private boolean holds(String directive, Scanner in) {
        return switch (directive) {
            case ".if", ".ifne" -> evaluator.absolute(in) != 0;
            case ".ifeq" -> evaluator.absolute(in) == 0;
            case ".ifgt" -> evaluator.absolute(in) > 0;
            case ".ifge" -> evaluator.absolute(in) >= 0;
            case ".iflt" -> evaluator.absolute(in) < 0;
            case ".ifle" -> evaluator.absolute(in) <= 0;
            case ".ifdef" -> in.name(names).isDefined();
            case ".ifndef", ".ifnotdef" -> !in.name(names).isDefined();
            case ".ifb" -> in.restOfCode().isEmpty();
            case ".ifnb" -> !in.restOfCode().isEmpty();
            case ".ifc" -> sameText(in);
            case ".ifnc" -> !sameText(in);
            case ".ifeqs" -> sameStrings(in);
            case ".ifnes" -> !sameStrings(in);
            default -> throw in.statementError("unknown directive " + directive);
        };
    }

    private static boolean sameText(Scanner in) {
        String both = in.restOfCode();
        int comma = both.indexOf(',');
        if (comma < 0) throw in.unexpected("','");
        return both.substring(0, comma).strip().equals(both.substring(comma + 1).strip());
    }

    private static boolean sameStrings(Scanner in) {
        String first = in.string();
        in.expect(',');
        return first.equals(in.string());
    }
}
