-- Parses UUIDs with and without hyphens.
\set size 3000
CREATE TABLE t AS
SELECT md5(i::text) AS bare, md5(i::text)::uuid::text AS usual
FROM generate_series(1, :size) i;
\timing on
SELECT count(usual::uuid), count(bare::uuid) FROM t, generate_series(1, 3) i;
