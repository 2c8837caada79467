-- Adds days and months to timestamps across changes of daylight saving time.
\set size 3000
SET timezone = 'Europe/London';
CREATE TABLE t AS
SELECT timestamptz '2020-01-01' + i * interval '7919 s' AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(a + interval '1 month'), count(a - interval '7 days'), count(a + interval '90 min'),
       count(age(a, '1990-05-17'))
FROM t, generate_series(1, 2) i;
