package dev.wavesmith.opt;

import dev.wavesmith.base.InputException;
import java.util.ArrayList;
import java.util.List;

/** What follows {@code --Pass=}: flags and {@code key=value} pairs. A pass takes those it knows; any other is an error. */
final class PassArguments {
    private final String pass;
    private final List<String> left = new ArrayList<>();
    private final List<String> known = new ArrayList<>();

    PassArguments(String pass, String text) {
        this.pass = pass;
        for (String word : text.split(",", -1)) {
            if (!word.isBlank()) left.add(word.strip());
        }
    }

    boolean flag(String name) {
        known.add(name);
        return left.removeIf(name::equals);
    }

    /** Takes {@code name=N} for a setting that has no effect here. */
    void acceptNumber(String name) {
        known.add(name + "=N");
        left.removeIf(word -> word.matches(name + "=\\d{1,9}"));
    }

    /** All of them, of which there must be one. */
    List<String> list(String what) {
        if (left.isEmpty()) throw new InputException(pass + " needs a list of " + what + ", as in --" + pass + "=a,b");
        List<String> all = List.copyOf(left);
        left.clear();
        return all;
    }

    void requireAllTaken() {
        if (left.isEmpty()) return;
        String takes = known.isEmpty() ? "none" : String.join(", ", known);
        throw new InputException("Unknown argument '" + left.getFirst() + "' of " + pass + ", which takes " + takes);
    }
}
