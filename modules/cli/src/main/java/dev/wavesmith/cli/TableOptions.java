package dev.wavesmith.cli;

import dev.wavesmith.base.Format;
import java.util.List;

/** Where a report goes, and in which format. */
final class TableOptions extends OutputOptions {
    private final Argument<Format> format;

    TableOptions(Arguments arguments) {
        super(arguments);
        format = arguments.option(
                "--format", Value.choice("FORMAT", Format.values()), "text (the default), csv or jsonl.");
    }

    Format format() {
        return format.orElse(Format.TEXT);
    }

    /** Which of a report's tables to write: the chosen one, or all that the format can hold. None means the text. */
    <T> List<T> tables(Argument<T> chosen, T[] all, T forCsv) {
        if (chosen.isGiven()) return List.of(chosen.get());
        return switch (format()) {
            case TEXT -> List.of();
            case CSV -> List.of(forCsv);
            case JSONL -> List.of(all);
        };
    }
}
