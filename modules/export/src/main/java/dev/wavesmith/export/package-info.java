/**
 * Takes captures to other tools. Each format has a package, and starts from a list of {@link
 * dev.wavesmith.export.NamedCapture}:
 *
 * {@snippet :
 * List<NamedCapture> captures = NamedCapture.open(List.of(Path.of("out")), Selection.ALL, 4, diagnostics);
 * try (Database database = new Database(captures, 4, diagnostics)) {
 *     database.query("SELECT kernel, count(*) FROM waves GROUP BY 1", Format.CSV, Long.MAX_VALUE, out);
 * }
 * }
 *
 * Records stream from the decoder to the output, so a capture need not fit in memory.
 */
package dev.wavesmith.export;
