-- Formats timestamps with the usual numeric patterns.
\set size 5000
CREATE TABLE t AS SELECT to_timestamp(1.5e9 + i * 7919.25) AS z FROM generate_series(1, :size) i;
\timing on
SELECT count(to_char(z, 'YYYY-MM-DD HH24:MI:SS.US')), count(to_char(z, 'YYYY-MM')),
       count(to_char(z::timestamp, 'DD/MM/YY'))
FROM t;
