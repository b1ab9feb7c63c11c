/**
 * The reports of iree-profile, one class for each command. Their column names and texts are those of IREE's tool, since
 * scripts read them. Each report sums events in file order, because the order shows in the last digit of a mean.
 */
package dev.wavesmith.iree.report;
