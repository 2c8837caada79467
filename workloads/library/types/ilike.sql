-- Matches strings without regard to case.
\set size 2000
CREATE TABLE t AS
SELECT 'Customer ' || repeat(md5(i::text), 3) AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(s ILIKE '%ABC%'), count(s ILIKE 'customer a%'), count(s NOT ILIKE '%F_F')
FROM t, generate_series(1, 2) i;
