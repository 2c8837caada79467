-- Orders circles by distance through an index whose distances must be checked and queued again.
\set size 1500
CREATE TABLE t AS
  SELECT circle(point(hashint4(i) % 1000, hashint4(-i) % 1000), 1 + i % 50) AS c
  FROM generate_series(1, :size) i;
CREATE INDEX ON t USING gist (c);
SET enable_seqscan = off;
SET enable_sort = off;
\timing on
SELECT sum((SELECT count(*) FROM (SELECT FROM t ORDER BY c <-> point(i, i) LIMIT :size) s))
FROM generate_series(1, 4) i;
\timing off
