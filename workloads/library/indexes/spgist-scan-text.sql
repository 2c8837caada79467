-- Searches an SP-GiST radix tree for whole strings, prefixes and ranges.
\set size 5000
CREATE TABLE t AS
SELECT '/srv/' || nullif(i % 100, 0) % 7 || '/' || md5(i::text) AS a
FROM generate_series(1, :size) i;
CREATE INDEX ON t USING spgist (a);
CREATE TABLE probe AS SELECT a AS k, left(a, 9) AS prefix FROM t LIMIT 300;
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a = k)), sum((SELECT count(a) FROM t WHERE a ^@ prefix)),
       sum((SELECT count(*) FROM t WHERE a >= prefix AND a < k)),
       sum((SELECT count(*) FROM t WHERE a ~>~ prefix AND a ~<=~ k)),
       (SELECT count(*) FROM t WHERE a IS NULL)
FROM probe;
\timing off
