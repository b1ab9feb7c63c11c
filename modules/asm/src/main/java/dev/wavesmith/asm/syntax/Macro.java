package dev.wavesmith.asm.syntax;

import static dev.wavesmith.asm.syntax.Scanner.isWordPart;

import dev.wavesmith.base.TextBuffer;
import java.util.Arrays;
import java.util.List;

/** A body of text with parameters, as {@code .macro} and {@code .irp} define it. */
final class Macro {
    /** @param takesRest whether it is {@code :vararg} */
    record Parameter(Name name, String fallback, boolean isRequired, boolean takesRest) {}

    private final List<Parameter> parameters;
    private final Scanner body;
    private int calls;
    private boolean counts;

    Macro(List<Parameter> parameters, Scanner body) {
        this.parameters = parameters;
        this.body = body;
    }

    List<Parameter> parameters() {
        return parameters;
    }

    Scanner body() {
        return body;
    }

    /** Whether an expansion has used {@code \@} or {@code \+}, and so depends on the calls before it. */
    boolean countsCalls() {
        return counts;
    }

    /**
     * The body with the arguments put in.
     *
     * @param serial how many macros were called before, which is the value of {@code \@}
     * @param alternate under {@code .altmacro}, a parameter needs no backslash, and {@code &} may end it
     */
    byte[] expand(Scanner call, String[] arguments, int serial, boolean alternate) {
        TextBuffer out = new TextBuffer();
        byte[] text = body.text;
        int copied = body.at;
        int at = copied;
        while (at < body.end) {
            if (text[at] != '\\' && !(alternate && isNamePart(text[at]))) {
                at++;
                continue;
            }
            out.append(text, copied, at - copied);
            at = substitute(at, arguments, serial, alternate, out);
            copied = at;
            if (out.size() > Limits.EXPANDED_BYTES) throw Limits.tooMuch(call);
        }
        calls++;
        return out.append(text, copied, body.end - copied).toByteArray();
    }

    /** Appends what the word or escape at {@code start} stands for, and returns where it ends. */
    private int substitute(int start, String[] arguments, int serial, boolean alternate, TextBuffer out) {
        int from = start;
        if (body.text[start] == '\\') {
            int next = body.charAt(++from);
            if (next == '(' && body.charAt(from + 1) == ')') return from + 2;
            if (next == '@' || next == '+') {
                counts = true;
                out.append(next == '@' ? serial : calls);
                return from + 1;
            }
        }
        int to = from;
        while (isNamePart(body.charAt(to))) to++;
        int parameter = indexOf(from, to);
        if (parameter < 0) {
            out.append(body.text, start, to - start);
            return to;
        }
        out.append(arguments[parameter]);
        return alternate && body.charAt(to) == '&' ? to + 1 : to;
    }

    private int indexOf(int from, int to) {
        for (int i = 0; i < parameters.size(); i++) {
            byte[] name = parameters.get(i).name().bytes;
            if (Arrays.equals(name, 0, name.length, body.text, from, to)) return i;
        }
        return -1;
    }

    private static boolean isNamePart(int c) {
        return isWordPart(c) && c != '@' && c != '?';
    }
}
