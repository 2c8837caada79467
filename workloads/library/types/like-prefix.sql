-- Matches short strings against anchored LIKE patterns.
\set size 3000
CREATE TABLE t AS SELECT 'customer-' || md5(i::text) AS s FROM generate_series(1, :size) i;
\timing on
SELECT count(s LIKE 'customer-a%'), count(s NOT LIKE 'supplier%'), count(s LIKE 'customer-__3%'),
       count(s LIKE 'customer\-0%'), count(s ^@ 'customer-a')
FROM t, generate_series(1, 8) i;
