package dev.wavesmith.llvmir;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits a statement at its top level. A token is a name, a string, a punctuation mark or a whole bracketed group. A
 * keyword keeps the group that belongs to it, as in {@code addrspace(3)} and {@code !DILocation(line: 1)}.
 */
final class Tokens {
    private Tokens() {}

    static List<String> of(String text) {
        List<String> tokens = new ArrayList<>();
        for (int at = skipTrivia(text, 0); at < text.length(); ) {
            int end = tokenEnd(text, at);
            tokens.add(text.substring(at, end));
            at = skipTrivia(text, end);
        }
        return tokens;
    }

    /** The items between commas. */
    static List<List<String>> split(List<String> tokens) {
        List<List<String>> items = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < tokens.size(); i++) {
            if (!tokens.get(i).equals(",")) continue;
            items.add(tokens.subList(start, i));
            start = i + 1;
        }
        if (start < tokens.size()) items.add(tokens.subList(start, tokens.size()));
        return items;
    }

    /** The items inside a token's brackets. */
    static List<List<String>> items(String group) {
        int open = 0;
        while (open < group.length() && !opens(group.charAt(open))) open++;
        return open + 1 >= group.length() ? List.of() : split(of(group.substring(open + 1, group.length() - 1)));
    }

    /** The token after {@code key}, or an empty string. */
    static String after(List<String> tokens, String key) {
        int at = tokens.indexOf(key);
        return at < 0 || at + 1 == tokens.size() ? "" : tokens.get(at + 1);
    }

    private static int tokenEnd(String text, int start) {
        char first = text.charAt(start);
        if (opens(first)) return groupEnd(text, start);
        if (first == '"') return stringEnd(text, start);
        boolean value = first == '%' || first == '@';
        if (!value && first != '!' && first != '#' && !Scanner.isNameCharacter(first)) return start + 1;
        int at = start + 1;
        while (at < text.length() && (Scanner.isNameCharacter(text.charAt(at)) || text.charAt(at) == '+')) at++;
        if (at == start + 1 && text.startsWith("\"", at)) return stringEnd(text, at);
        if (at == start + 1 && first == '!' && text.startsWith("{", at)) return groupEnd(text, at);
        int next = skipTrivia(text, at);
        return !value && text.startsWith("(", next) ? groupEnd(text, next) : at;
    }

    private static int groupEnd(String text, int open) {
        int depth = 0;
        for (int at = open; at < text.length(); ) {
            char c = text.charAt(at);
            if (opens(c)) depth++;
            else if ((c == ')' || c == ']' || c == '}' || c == '>') && --depth == 0) return at + 1;
            at = c == '"'
                    ? stringEnd(text, at)
                    : c == ';' || c == '/' ? Math.max(at + 1, skipTrivia(text, at)) : at + 1;
        }
        return text.length();
    }

    private static boolean opens(char c) {
        return c == '(' || c == '[' || c == '{' || c == '<';
    }

    private static int stringEnd(String text, int open) {
        return past(text, "\"", open + 1);
    }

    private static int skipTrivia(String text, int at) {
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c <= ' ') at++;
            else if (c == ';') at = past(text, "\n", at);
            else if (c == '/' && text.startsWith("/*", at)) at = past(text, "*/", at + 2);
            else break;
        }
        return at;
    }

    private static int past(String text, String closer, int from) {
        int at = text.indexOf(closer, from);
        return at < 0 ? text.length() : at + closer.length();
    }
}
