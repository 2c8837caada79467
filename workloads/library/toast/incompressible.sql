-- Tries to compress random bytes, gives up and stores them out of line.
\set size 200
CREATE TABLE t (b bytea);
CREATE TABLE source AS
SELECT string_agg(sha256(int4send(i)), '') AS b
FROM generate_series(1, :size) i;
\timing on
INSERT INTO t SELECT b || int4send(i) FROM source, generate_series(1, 50) i;
\timing off
TRUNCATE t;
