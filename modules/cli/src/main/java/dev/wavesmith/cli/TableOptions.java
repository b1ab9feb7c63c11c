package dev.wavesmith.cli;

import dev.wavesmith.base.Format;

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
}
