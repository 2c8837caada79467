-- Searches a GIN index of trigrams with LIKE, a regular expression and similarity.
\set size 2500
CREATE EXTENSION IF NOT EXISTS pg_trgm;
CREATE TABLE t AS SELECT left(md5(i::text), 16) AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t USING gin (a gin_trgm_ops);
CREATE TABLE probe AS SELECT a AS k FROM t LIMIT 30;
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a LIKE '%' || substr(k, 3, 6) || '%')),
       sum((SELECT count(*) FROM t WHERE a ~ (left(k, 4) || '[a-c]'))),
       sum((SELECT count(*) FROM t WHERE a % k))
FROM probe;
\timing off
