package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An option or an operand of a command, and what the user gave for it. */
final class Argument<T> {
    /** An option's spellings, with their hyphens. An operand has none. */
    final List<String> names;

    final Value<T> value;
    final String description;

    private final List<T> given = new ArrayList<>();

    Argument(List<String> names, Value<T> value, String description) {
        this.names = names;
        this.value = value;
        this.description = description;
    }

    boolean isGiven() {
        return !given.isEmpty();
    }

    /** Of an option that is given several times, the last counts. */
    Optional<T> find() {
        return isGiven() ? Optional.of(given.getLast()) : Optional.empty();
    }

    T get() {
        if (!isGiven()) throw new InputException(name() + " is missing");
        return given.getLast();
    }

    T orElse(T otherwise) {
        return isGiven() ? given.getLast() : otherwise;
    }

    List<T> all() {
        return given;
    }

    boolean takesValue() {
        return !value.label().isEmpty();
    }

    void accept(String word) {
        try {
            given.add(value.reader().apply(word));
        } catch (InputException e) {
            throw new InputException(name() + ": " + e.getMessage(), e);
        }
    }

    private String name() {
        return names.isEmpty() ? value.label() : names.getFirst();
    }
}
