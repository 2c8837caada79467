-- Prints timestamps in a zone with daylight saving time.
\set size 3000
SET timezone = 'America/New_York';
CREATE TABLE t AS
SELECT timestamptz '2000-01-01' + i * interval '79190.123 s' AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(a::text) FROM t, generate_series(1, 5) i;
