/**
 * The wire format of SQTT markers, shared by the pass that plants them and the reports that read them.
 *
 * <p>A marker is a 32-bit word that a wave writes into the thread trace. {@link dev.wavesmith.markers.MarkerWord} holds
 * its layout, and {@link dev.wavesmith.markers.ClockLayout} the optional clock in its top bits. The word carries only
 * an id; the code object's {@link dev.wavesmith.markers.Funcmap} says what the id stands for, and how many raw payload
 * words follow it.
 *
 * {@snippet :
 * Funcmap funcmap = Funcmap.parse(sectionText, diagnostics);
 * int bare = funcmap.carriesClock(word) ? funcmap.clock().strip(word) : word;
 * Marker marker = funcmap.markers().get(MarkerWord.id(bare));
 * }
 */
package dev.wavesmith.markers;
