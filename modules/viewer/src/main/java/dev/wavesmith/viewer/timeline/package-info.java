/**
 * Timelines that zoom from a whole dispatch down to one instruction, whatever the size of the capture.
 *
 * <p>One pass over a trace writes each {@link dev.wavesmith.viewer.timeline.Track} to a temporary file. The page then
 * asks for one {@link dev.wavesmith.viewer.timeline.Window} at a time: 256 columns whose width is a power of two. A
 * track answers with its very records if the window holds few, and else with a summary of each column, so the size of
 * an answer does not depend on the zoom.
 */
package dev.wavesmith.viewer.timeline;
