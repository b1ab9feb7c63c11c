package dev.wavesmith.base;

/** A pattern for names, in which {@code *} stands for any text and {@code ?} for one character. */
public record Glob(String pattern) {
    public static final Glob ALL = new Glob("*");

    public boolean isAll() {
        return pattern.equals(ALL.pattern);
    }

    public boolean matches(String name) {
        int at = 0;
        int afterStar = -1;
        int starEnd = 0;
        for (int i = 0; i < name.length(); ) {
            boolean more = at < pattern.length();
            if (more && pattern.charAt(at) == '*') {
                afterStar = ++at;
                starEnd = i;
            } else if (more && (pattern.charAt(at) == '?' || pattern.charAt(at) == name.charAt(i))) {
                at++;
                i++;
            } else if (afterStar >= 0) {
                at = afterStar;
                i = ++starEnd;
            } else {
                return false;
            }
        }
        while (at < pattern.length() && pattern.charAt(at) == '*') at++;
        return at == pattern.length();
    }
}
