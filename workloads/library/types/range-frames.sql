-- Finds the bounds of RANGE frames over each type that has offsets.
\set size 500
CREATE TABLE t AS
SELECT i::int8 AS l, i::float8 AS f, i * 1.5 AS n, date '2020-01-01' + i AS d,
       to_timestamp(i * 60) AS z, i * interval '1 s' AS v, time '0:00' + i * interval '1 s' AS c
FROM generate_series(1, :size) i;
\timing on
SELECT sum(a + b + e + g + h + j + k)
FROM (SELECT count(*) OVER (ORDER BY l RANGE 5 PRECEDING) AS a,
             count(*) OVER (ORDER BY f RANGE 5 PRECEDING) AS b,
             count(*) OVER (ORDER BY n RANGE 5 PRECEDING) AS e,
             count(*) OVER (ORDER BY d RANGE '5 days' PRECEDING) AS g,
             count(*) OVER (ORDER BY z RANGE '5 min' PRECEDING) AS h,
             count(*) OVER (ORDER BY v RANGE '5 s' PRECEDING) AS j,
             count(*) OVER (ORDER BY c RANGE '5 s' PRECEDING) AS k
      FROM t) s;
