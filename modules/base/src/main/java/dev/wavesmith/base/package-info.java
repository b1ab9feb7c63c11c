/**
 * What every module needs and none owns: errors and warnings, tables in three formats, files that are mapped whole
 * or written whole, and work spread over threads in a fixed order.
 */
package dev.wavesmith.base;
