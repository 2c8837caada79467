-- Generates series of integers, numerics and timestamps.
\set size 10000
\timing on
SELECT count(*) FROM (SELECT generate_series(1, :size)) s;
SELECT count(*) FROM (SELECT generate_series(1::int8, :size * 3, 3)) s;
SELECT count(*) FROM (SELECT generate_series(0.1, :size / 10.0, 0.1)) s;
SELECT count(*)
FROM (SELECT generate_series(timestamp '2020-01-01',
         timestamp '2020-01-01' + :size * interval '1 hour', '1 hour')) s;
SELECT count(*)
FROM (SELECT generate_series(timestamptz '2020-01-01',
         timestamptz '2020-01-01' + :size * interval '6 hours', '1 day')) s;
