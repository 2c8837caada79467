-- Builds a BRIN index of minimums and maximums on three columns.
\set size 20000
CREATE TABLE t AS
SELECT i AS a, to_timestamp(i) AS b, nullif(i % 10, 0)::text AS c FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_a ON t USING brin (a, b, c) WITH (pages_per_range = 2);
\timing off
DROP INDEX t_a;
