-- Searches SP-GiST quad-trees and k-d trees for the points in a box, and for nearest neighbours.
\set size 4000
CREATE TABLE t AS
SELECT point(hashint4(i) % 1000, hashint4(-i) % 1000) AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS TABLE t;
CREATE INDEX ON t USING spgist (a);
CREATE INDEX ON u USING spgist (a kd_point_ops);
CREATE TABLE probe AS SELECT a AS p, a + point(90, 90) AS q FROM t LIMIT 60;
VACUUM t, u;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a <@ box(p, q))),
       sum((SELECT count(*) FROM u WHERE a <@ box(p, q))),
       sum((SELECT count(*) FROM t WHERE a >> p AND a << q AND a >^ p AND a <^ q)),
       sum((SELECT count(*) FROM u WHERE a >> p AND a << q AND a >^ p AND a <^ q)),
       sum((SELECT count(*) FROM t WHERE a ~= p)), sum((SELECT count(*) FROM u WHERE a ~= p)),
       count((SELECT a FROM t ORDER BY a <-> p OFFSET 10 LIMIT 1)),
       count((SELECT a FROM u ORDER BY a <-> p OFFSET 10 LIMIT 1))
FROM probe;
\timing off
