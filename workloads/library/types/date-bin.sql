-- Puts timestamps in bins of a fixed width.
-- requires: 14
\set size 3000
CREATE TABLE t AS
SELECT timestamptz '2020-01-01' + i * interval '7919 s' AS z,
       timestamp '2020-01-01' + i * interval '7919 s' AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(date_bin('15 min', a, '2001-01-01')), count(date_bin('1 day', a, '2031-01-01')),
       count(date_bin('5 s', z, '2001-01-01'))
FROM t, generate_series(1, 15) i;
