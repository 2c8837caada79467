-- Builds SP-GiST quad-trees and k-d trees on points.
\set size 4000
CREATE TABLE t AS
SELECT point(hashint4(i) % 1000, hashint4(-i) % 1000) AS a FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_quad ON t USING spgist (a);
CREATE INDEX t_kd ON t USING spgist (a kd_point_ops);
\timing off
DROP INDEX t_quad, t_kd;
