/**
 * IREE's profile bundles ({@code .ireeprof}, format 1.x).
 *
 * <p>A {@link dev.wavesmith.ireeprof.Bundle} is a header and a run of frames. A frame begins or ends a session, or is
 * a chunk of records of one {@link dev.wavesmith.ireeprof.Content}. {@link dev.wavesmith.ireeprof.Metadata} and {@link
 * dev.wavesmith.ireeprof.Events} declare each record's fields, and a {@link dev.wavesmith.ireeprof.Cursor} reads them
 * without making objects:
 *
 * {@snippet :
 * Bundle bundle = Bundle.open(path, diagnostics);
 * Catalog catalog = Catalog.read(bundle);
 * for (Cursor event = bundle.cursor(Content.DISPATCH_EVENTS); event.next(); ) {
 *     long nanos = catalog.clock(Span.DISPATCH.device(event)).nanos(Span.DISPATCH.duration(event));
 *     System.out.println(catalog.key(Span.DISPATCH, event) + " " + nanos);
 * }
 * }
 *
 * <p>A layout lists its fields with their names and types, so code that makes tables needs to know no record by name.
 * All 64-bit fields come as {@code long}; those that are unsigned must be compared and printed as such.
 */
package dev.wavesmith.ireeprof;
