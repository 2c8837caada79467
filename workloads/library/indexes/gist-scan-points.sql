-- Searches a GiST index for the points in boxes, circles and polygons.
\set size 10000
CREATE TABLE t AS
SELECT point(hashint4(i) % 1000, hashint4(-i) % 1000) AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t USING gist (a);
CREATE TABLE probe AS SELECT a AS p, box(a, a + point(80, 80)) AS area FROM t LIMIT 80;
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(a) FROM t WHERE a <@ area)),
       sum((SELECT count(*) FROM t WHERE a <@ circle(area))),
       sum((SELECT count(*) FROM t WHERE a <@ polygon(area))),
       sum((SELECT count(*) FROM t WHERE a ~= p)),
       sum((SELECT count(*) FROM t WHERE a >> p AND a << p + point(5, 0)))
FROM probe;
\timing off
