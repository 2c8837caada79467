-- Converts timestamps to and from named zones and offsets.
\set size 6000
CREATE TABLE t AS
SELECT timestamptz '2020-01-01' + i * interval '7919 s' AS z,
       timestamp '2020-01-01' + i * interval '7919 s' AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(z AT TIME ZONE 'America/Chicago'), count(a AT TIME ZONE 'Australia/Sydney'),
       count(z AT TIME ZONE 'UTC'), count(a AT TIME ZONE 'CET'),
       count(z AT TIME ZONE interval '2 hours'), count(a AT TIME ZONE interval '-3 hours')
FROM t;
