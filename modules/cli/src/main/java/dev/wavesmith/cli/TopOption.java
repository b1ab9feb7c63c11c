package dev.wavesmith.cli;

import java.util.OptionalInt;

/** How many rows a report shows. */
final class TopOption {
    private final Argument<Integer> top;

    TopOption(Arguments arguments) {
        top = arguments.option(
                "--top", Value.number("N", 0, Integer.MAX_VALUE), "Show the N costliest rows; 0 shows all.");
    }

    /** Empty if the user left it to the report. */
    OptionalInt rows() {
        if (!top.isGiven()) return OptionalInt.empty();
        return OptionalInt.of(top.get() == 0 ? Integer.MAX_VALUE : top.get());
    }
}
