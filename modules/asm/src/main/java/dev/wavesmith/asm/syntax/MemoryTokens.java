package dev.wavesmith.asm.syntax;

import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.Span;
import java.util.ArrayList;
import java.util.List;

/** Finds {@code st.token:N,M} in the comment after an instruction. */
final class MemoryTokens {
    private static final String MARK = Annotations.TOKEN_MARK;
    private static final int MOST_DIGITS = 9;

    private MemoryTokens() {}

    static List<Integer> of(Span span) {
        byte[] text = span.source().text();
        for (int at = span.codeEnd() + MARK.length() - 1; at < span.end(); at++) {
            if (text[at] == ':' && text[at - 1] == 'n') return parse(span.trailingComment());
        }
        return List.of();
    }

    private static List<Integer> parse(String comment) {
        int mark = comment.indexOf(MARK);
        if (mark < 0) return List.of();
        List<Integer> tokens = new ArrayList<>();
        for (String item : comment.substring(mark + MARK.length()).split(",", -1)) {
            String number = item.strip();
            int digits = 0;
            while (digits < number.length() && Scanner.isDigit(number.charAt(digits))) digits++;
            if (digits == 0 || digits > MOST_DIGITS) break;
            tokens.add(Integer.parseInt(number, 0, digits, 10));
            if (digits < number.length()) break;
        }
        return List.copyOf(tokens);
    }
}
