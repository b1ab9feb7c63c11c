package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How many rows a report shows. */
final class TopOption {
    @Option(names = "--top", paramLabel = "N", description = "Show the N costliest rows; 0 shows all.")
    @Nullable
    Integer top;

    /** Empty if the user left it to the report. */
    OptionalInt rows() {
        if (top == null) return OptionalInt.empty();
        if (top < 0) throw new InputException("--top takes 0 or more, not " + top);
        return OptionalInt.of(top == 0 ? Integer.MAX_VALUE : top);
    }
}
