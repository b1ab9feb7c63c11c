/**
 * Rows that are declared once and printed as text or as JSON lines.
 *
 * <p>{@link dev.wavesmith.iree.row.Columns} names the values that a row can show: a record's stored fields, and others
 * that are computed. A {@link dev.wavesmith.iree.row.Row} arranges them for each format, and a {@link
 * dev.wavesmith.iree.row.Printer} prints it:
 *
 * {@snippet :
 * Row<Entry> queue = Columns.of(QueueRecord.LAYOUT)
 *         .row("queue", "physical_device_ordinal queue_ordinal", "queue {queue_ordinal} {stream_id=}\n");
 * printer.print(queue, entry);
 * }
 */
package dev.wavesmith.iree.row;
