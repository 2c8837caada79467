-- Parses intervals in the verbose, SQL and ISO 8601 forms.
\set size 1500
CREATE TABLE t AS
SELECT format('%s years %s mons %s days 04:05:06.7', i % 50, i % 12, i % 30) AS a,
       i || '.5 hours 3 min ago' AS b, format('P1Y2M%sDT4H5M6.5S', i) AS c,
       format('%s-3 4 5:06', i % 90) AS d
FROM generate_series(1, :size) i;
\timing on
SELECT count(a::interval), count(b::interval), count(c::interval), count(d::interval),
       count(a::interval day to minute), count(a::interval(0))
FROM t;
