-- Measures and intersects segments, lines and circles.
\set size 600
CREATE TABLE t AS
SELECT p, lseg(p, q) AS s, lseg(q + q, point(0, 50)) AS u, line(p, q) AS l,
       line(q, point(-1, 50)) AS m, circle(p, 9) AS c, circle(q, 20) AS d,
       box(q, point(50, 50)) AS b
FROM generate_series(1, :size) i, point(i % 97, i % 89) p, point(i % 83 + 0.5, i % 79 + 0.5) q;
\timing on
SELECT sum(num_nulls(s <-> u, p <-> u, p <-> m, s <-> m, l <-> m, s <-> b, s # u, l # m)),
       sum(num_nulls(p ## u, p ## m, p ## b, s ## u, s ## b, m ## s, length(s), point(s))),
       sum(num_nulls(s ?# u, s ?# m, l ?# m, s ?# b, l ?# b, s ?|| u, s ?-| u, l ?|| m, l ?-| m)),
       sum(num_nulls(s = u, s < u, s > u, l = m, p <@ u, p <@ m, s <@ m, s <@ b, ?- s, ?| l))
FROM t;
SELECT sum(num_nulls(c <-> d, p <-> d, area(c), radius(c), diameter(c), box(c), circle(b))),
       sum(num_nulls((c + p - p) * point(1, 1) / point(2, 1), c ~= d, c = d, c <> d, c < d, c > d)),
       sum(num_nulls(c && d, c @> d, c <@ d, d @> p, c << d, c >> d, c &< d, c &> d, c <<| d))
FROM t;
