/**
 * Writes what rocprofv3 writes when it decodes: for each dispatch a {@code ui_output} folder and a stats table. Waves
 * refer to instructions by their rows in {@code code.json}, so a first pass finds the code and a second writes the rest.
 */
package dev.wavesmith.export.rocprofv3;
