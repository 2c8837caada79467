-- Computes with, builds and casts dates and times of day.
\set size 4000
CREATE TABLE t AS
SELECT date '2000-01-01' + i AS d, time '0:00' + i * interval '61 s' AS c,
       timetz '0:00+02' + i * interval '61 s' AS z, i % 12 + 1 AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(d + n - 1 - d), count(d + interval '1 day'), count(d - interval '1 day'), count(d + c),
       count(d + z), count(c - c), count(c - interval '1 h'), count(z + interval '1 h'),
       count(z - interval '1 h'), count(z AT TIME ZONE 'UTC'), count(c::interval::time),
       count(z::time), count(make_date(2020, n, n)), count(make_time(n, n, n)),
       count(make_timestamp(2020, n, n, n, n, n)),
       count(make_timestamptz(2020, n, n, n, n, n, 'Europe/Rome')), count(make_interval(days => n)),
       count(to_timestamp(n * 1e8::float8))
FROM t;
