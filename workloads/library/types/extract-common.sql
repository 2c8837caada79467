-- Extracts the year, month, day of the week and epoch from timestamps and dates.
\set size 2000
CREATE TABLE t AS
SELECT timestamptz '2020-01-01' + i * interval '7919 s' AS z,
       timestamp '2020-01-01' + i * interval '7919 s' AS a, date '2000-01-01' + i AS d
FROM generate_series(1, :size) i;
\timing on
SELECT count(extract(year FROM a)), count(extract(month FROM z)), count(extract(dow FROM a)),
       count(extract(epoch FROM z)), count(extract(epoch FROM a)), count(extract(year FROM d)),
       count(date_part('hour', a)), count(date_part('epoch', z))
FROM t, generate_series(1, 2) i;
