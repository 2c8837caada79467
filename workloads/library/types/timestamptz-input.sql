-- Parses timestamps with an offset, an abbreviation, a zone name and no zone.
\set size 4000
SET timezone = 'Europe/Berlin';
CREATE TABLE t AS
SELECT s AS plain, replace(s, ' ', 'T') || '+05:30' AS iso, s || ' PST' AS short,
       s || ' Asia/Tokyo' AS named
FROM generate_series(1, :size) i, concat(timestamp '2020-01-01' + i * interval '7919 s') s;
\timing on
SELECT count(plain::timestamptz), count(iso::timestamptz), count(short::timestamptz),
       count(named::timestamptz)
FROM t;
