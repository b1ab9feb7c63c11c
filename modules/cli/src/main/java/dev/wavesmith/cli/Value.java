package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * What an option or an operand takes.
 *
 * @param label its name in the help
 * @param choices the words that it may be, if there is a list of them
 */
record Value<T>(String label, List<String> choices, Function<String, T> reader) {
    static <T> Value<T> of(String label, Function<String, T> reader) {
        return new Value<>(label, List.of(), reader);
    }

    static Value<String> text(String label) {
        return of(label, word -> word);
    }

    static Value<Path> path(String label) {
        return of(label, word -> {
            if (word.isEmpty()) throw new InputException("the path is empty");
            return Path.of(word);
        });
    }

    static Value<Integer> number(String label, int least, int most) {
        return of(label, word -> (int) wholeNumber(word, least, most));
    }

    /** One of an enum's constants, in any letter case and with hyphens for its underscores. */
    static <E extends Enum<E>> Value<E> choice(String label, E[] constants) {
        List<String> words = new ArrayList<>();
        for (E constant : constants) words.add(spelling(constant.name()));
        return new Value<>(label, words, word -> {
            int index = words.indexOf(spelling(word));
            if (index < 0) throw new InputException("'" + word + "' is not one of " + String.join(", ", words));
            return constants[index];
        });
    }

    static long wholeNumber(String word, long least, long most) {
        try {
            long number = Long.parseLong(word.strip());
            if (number >= least && number <= most) return number;
        } catch (NumberFormatException e) {
            throw new InputException("'" + word + "' is no whole number", e);
        }
        throw new InputException(
                "it takes " + least + (most < Integer.MAX_VALUE ? " to " + most : " or more") + ", not " + word);
    }

    private static String spelling(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
