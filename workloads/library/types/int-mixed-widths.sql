-- Computes with, compares and casts integers of different widths.
\set size 3000
CREATE TABLE t AS
SELECT (i % 100 + 1)::int2 AS s, i % 1000 + 1 AS m, i::int8 AS l
FROM generate_series(1, :size) i;
\timing on
SELECT count(s + s - s * s / s % s + abs(-s) + (s & s | ~s # s << 1 >> 1)),
       count((s + m) + (m - s) + (s - m) + (m + s) + s * m + m * s + s / m + m / s),
       count((l + m) + (m + l) + (l - m) + (m - l) + l * m + m * l + l / m + m / l),
       count((l + s) + (s + l) + (l - s) + (s - l) + l * s + s * l + l / s + s / l),
       sum(num_nulls(s < m, s <= m, s = m, s <> m, s > m, s >= m, m < s, m = s, m > s, m >= s)),
       sum(num_nulls(l < m, l <= m, l = m, l <> m, l > m, l >= m, m < l, m = l, m > l, m >= l)),
       sum(num_nulls(l < s, l <= s, l = s, l <> s, l > s, l >= s, s < l, s = l, s > l, s >= l)),
       count(s::int4 + s::int8 + m::int2 + m::int8 + l::int4 + (l % 9)::int2 + m::bool::int)
FROM t;
