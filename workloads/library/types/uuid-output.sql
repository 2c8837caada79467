-- Prints UUIDs.
\set size 3000
CREATE TABLE t AS SELECT md5(i::text)::uuid AS u FROM generate_series(1, :size) i;
\timing on
SELECT count(u::text) FROM t, generate_series(1, 12) i;
