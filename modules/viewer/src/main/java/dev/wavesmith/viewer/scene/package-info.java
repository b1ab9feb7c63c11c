/**
 * What the page shows of one dispatch or one bundle. The records here are the page's documents: each is sent as JSON,
 * and {@code page/types.d.ts} declares the same shapes. They arrange the results of the analyses and compute nothing.
 *
 * <p>An instruction has one identity in all of them: its row in the {@link dev.wavesmith.viewer.scene.Assembly}.
 */
package dev.wavesmith.viewer.scene;
