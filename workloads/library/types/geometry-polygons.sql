-- Tests and measures polygons and paths with many vertices.
-- requires: 15
\set size 15
CREATE TABLE t AS
SELECT a, b, path(a) AS r, popen(path(b)) AS s, point(i, i) AS p
FROM generate_series(1, 10) i, polygon(:size + 3, circle(point(0, 0), 20)) a,
     polygon(:size + 3, circle(point(i * 4, 1), 5)) b;
\timing on
SELECT count(a @> p), count(a @> b), count(b <@ a), count(a && b), count(a ~= a), count(a << b),
       count(a &< b), count(a <<| b), count(a <-> b), count(p <-> b), count(circle(p, 1) <-> b),
       count(box(a)), count(circle(a)), count(point(a)), count(r ?# s), count(r <-> s),
       count(p <-> s), count(p <@ r), count(length(s)), count(area(r)), count(s + s),
       count((r + p - p) * p / p), count(polygon(r))
FROM t;
