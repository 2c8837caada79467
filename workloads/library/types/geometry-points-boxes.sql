-- Measures and compares points and boxes.
\set size 1000
CREATE TABLE t AS
SELECT p, q, box(p, q) AS a, box(q, point(50, 50)) AS b
FROM generate_series(1, :size) i, point(i % 97, i % 89) p, point(i % 83 + 0.5, i % 79 + 0.5) q;
\timing on
SELECT count(p <-> q), count(p <-> b), count(a <-> b), count((p + q - p) * q / q),
       count((a + p - q) * q / q), count(a # b), count(area(a) + width(a) + height(a)),
       count(center(a)), count(bound_box(a, b)), count(slope(p, q)), count(polygon(a))
FROM t;
SELECT sum(num_nulls(p << q, p >> q, p ~= q, p <> q, p ?- q, p ?| q, p <@ b, b @> p)),
       sum(num_nulls(a && b, a @> b, a <@ b, a << b, a >> b, a &< b, a &> b, a <<| b, a |>> b)),
       sum(num_nulls(a &<| b, a |&> b, a ~= b, a = b, a < b, a > b, a <= b, a >= b))
FROM t, generate_series(1, 2) i;
