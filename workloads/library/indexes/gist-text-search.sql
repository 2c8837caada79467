-- Inserts documents into a GiST index of signatures, and searches it.
\set size 800
CREATE TABLE source AS
SELECT array_to_tsvector(array_agg('w' || abs(hashint4(i)) % 3000)) AS a
FROM generate_series(1, 10 * :size) i GROUP BY i % :size;
CREATE TABLE t (a tsvector);
CREATE INDEX ON t USING gist (a);
SET enable_seqscan = off;
\timing on
INSERT INTO t SELECT * FROM source;
SELECT sum((SELECT count(*) FROM t WHERE a @@ query))
FROM generate_series(1, 40) k, CAST('w' || k || ' | w5 & w6' AS tsquery) query;
\timing off
TRUNCATE t;
