package dev.wavesmith.cli;

import dev.wavesmith.base.Format;
import picocli.CommandLine.Option;

/** Where a report goes, and in which format. */
final class TableOptions extends OutputOptions {
    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), csv or jsonl.")
    Format format = Format.TEXT;
}
