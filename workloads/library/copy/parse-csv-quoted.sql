-- Reads CSV fields full of quotes, commas and newlines, and keeps no row.
\set size 3000
CREATE TABLE t (a text, b text);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT repeat(E'"a",b\n', 20), '' FROM generate_series(1, :size) i) TO :'file' (FORMAT csv);
\timing on
COPY t FROM :'file' (FORMAT csv, FORCE_NULL (b)) WHERE false;
