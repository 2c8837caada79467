-- Prints and parses dates and timestamps in the styles other than ISO.
\set size 500
CREATE TABLE t AS
SELECT timestamptz '2020-01-01' + i * interval '7919.5 s' AS a, date '2020-01-01' + i AS d
FROM generate_series(1, :size) i;
\timing on
SET datestyle = 'Postgres, MDY';
SELECT count(a::text::timestamptz), count(d::text::date) FROM t;
SET datestyle = 'SQL, DMY';
SELECT count(a::text::timestamptz), count(d::text::date) FROM t;
SET datestyle = 'German';
SELECT count(a::text::timestamptz), count(d::text::date) FROM t;
SELECT count(to_char(a, 'YYYYMMDD"T"HH24MISS')::timestamp),
       count(to_char(a, 'FMMonth DD, YYYY HH:MI AM')::timestamp), count(to_char(d, '"J"J')::date),
       count(to_char(d, 'YYYY.DDD')::date)
FROM t;
