/**
 * Captures as tables, for SQL and for Parquet. Nothing is loaded ahead: each table is a view of one DuckDB table
 * function, and each scan of it decodes the captures anew on a thread of its own. Parquet's tables share one pass.
 */
package dev.wavesmith.export.sql;
