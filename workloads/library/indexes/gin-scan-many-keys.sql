-- Searches a GIN index for rows that have any of a long list of keys.
\set size 300
CREATE TABLE t AS SELECT ARRAY[i, i + 1] AS a FROM generate_series(1, 10 * :size) i;
CREATE INDEX ON t USING gin (a);
SELECT array_agg(i * 10) AS keys FROM generate_series(1, :size) i \gset
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a && (:'keys'::int[] || k))) FROM generate_series(1, 2) k;
\timing off
