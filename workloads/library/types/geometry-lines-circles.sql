-- Measures and intersects segments, lines and circles.
\set size 800
CREATE TABLE t AS
SELECT p, lseg(p, q) AS s, lseg(q + q, point(0, 50)) AS u, line(p, q) AS l,
       line(q, point(-1, 50)) AS m, circle(p, 9) AS c, circle(q, 20) AS d,
       box(q, point(50, 50)) AS b
FROM generate_series(1, :size) i, point(i % 97, i % 89) p, point(i % 83 + 0.5, i % 79 + 0.5) q;
\timing on
SELECT count(s <-> u), count(p <-> u), count(p <-> m), count(s <-> m), count(l <-> m),
       count(s <-> b), count(s # u), count(l # m), count(p ## u), count(p ## m), count(s ## u),
       count(s ## b), count(m ## s), count(length(s)), count(point(s)),
       count(ARRAY[s ?# u, s ?# m, l ?# m, s ?# b, l ?# b, s ?|| u, s ?-| u, l ?|| m, l ?-| m]),
       count(ARRAY[s = u, s < u, s > u, l = m, p <@ u, p <@ m, s <@ m, s <@ b, ?- s, ?| l])
FROM t;
SELECT count(c <-> d), count(p <-> d), count(area(c) + radius(c) + diameter(c)),
       count((c + p - p) * point(1, 1) / point(2, 1)), count(box(c)), count(circle(b)),
       count(polygon(c)),
       count(ARRAY[c && d, c @> d, c <@ d, d @> p, c << d, c >> d, c &< d, c &> d, c <<| d,
           c |>> d]),
       count(ARRAY[c ~= d, c = d, c <> d, c < d, c > d])
FROM t;
