-- Recurses many times, with one row at each level.
\set size 20000
SET work_mem = '64MB';
\timing on
WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < :size)
SELECT count(*) FROM r;
\timing off
