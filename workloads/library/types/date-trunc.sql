-- Truncates timestamps to each common unit.
\set size 2000
SET timezone = 'Europe/Paris';
CREATE TABLE t AS
SELECT timestamptz '2020-01-01' + i * interval '7919 s' AS z,
       timestamp '2020-01-01' + i * interval '7919 s' AS a,
       (ARRAY['second', 'minute', 'week', 'quarter', 'year', 'decade',
           'century'])[i % 7 + 1] AS unit
FROM generate_series(1, :size) i;
\timing on
SELECT count(date_trunc('hour', a)), count(date_trunc('day', a)), count(date_trunc('month', a)),
       count(date_trunc(unit, a)), count(date_trunc('day', z)), count(date_trunc(unit, z)),
       count(date_trunc('day', z, 'Asia/Tokyo'))
FROM t;
