-- Searches GiST indexes on boxes, circles and polygons by overlap, containment and direction.
\set size 2000
CREATE TABLE t AS
SELECT b AS a, circle(b) AS c, polygon(b) AS p
FROM generate_series(1, :size) i, point(hashint4(i) % 1000, hashint4(-i) % 1000) corner,
     box(corner, corner + point(40, 40)) b;
CREATE INDEX ON t USING gist (a);
CREATE INDEX ON t USING gist (c);
CREATE INDEX ON t USING gist (p);
CREATE TABLE probe AS
SELECT a AS k, box(center(a), center(a) + point(90, 90)) AS far FROM t LIMIT 60;
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a && k OR a @> k OR a <@ far OR a ~= k)),
       sum((SELECT count(*) FROM t WHERE a &> k AND a &< far AND a |&> k AND a &<| far)),
       sum((SELECT count(*) FROM t WHERE a >> k AND a << far AND a |>> k AND a <<| far)),
       sum((SELECT count(*) FROM t WHERE c && circle(k))),
       sum((SELECT count(*) FROM t WHERE p && polygon(k)))
FROM probe;
\timing off
