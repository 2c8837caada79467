-- Writes CSV fields full of quotes, commas and newlines.
\set size 8000
CREATE TABLE t AS SELECT i, repeat(E'"a",b\n', 20) AS s FROM generate_series(1, :size) i;
\timing on
COPY t TO '/dev/null' (FORMAT csv, FORCE_QUOTE (i));
