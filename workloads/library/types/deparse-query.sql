-- Prints a view that uses most clauses and kinds of expression.
-- requires: 14
\set size 20
CREATE TABLE t (a int PRIMARY KEY, b text, c int[], d timestamptz, e numeric);
CREATE VIEW v AS
WITH RECURSIVE r (n) AS (VALUES (1), (2) UNION ALL SELECT n + 1 FROM r WHERE n < 5)
    SEARCH DEPTH FIRST BY n SET place CYCLE n SET looped USING trail,
grouped AS MATERIALIZED (
    SELECT a, grouping(a, b), count(DISTINCT e) FILTER (WHERE e > 0.5),
           string_agg(b, ',' ORDER BY d DESC NULLS LAST), mode() WITHIN GROUP (ORDER BY e)
    FROM t TABLESAMPLE system (50) REPEATABLE (1)
    GROUP BY GROUPING SETS (ROLLUP (a, b), CUBE (d), ()) HAVING sum(e) > -1)
SELECT DISTINCT ON (a) a, CASE a WHEN 1 THEN 'x' ELSE b END AS label, c[1:2], ARRAY[a, 2],
       coalesce(nullif(a, 0), greatest(a, 1), least(a, 2)), b COLLATE "C" AS plain,
       (a, b) < (1, 'x') AS low, ROW(a, e)::text AS pair, c::int8[] AS wide, current_date,
       extract(year FROM d), d AT TIME ZONE 'UTC' AS utc, trim(BOTH 'x' FROM b),
       substring(b FROM 1 FOR 2), position('a' IN b), overlay(b PLACING 'x' FROM 1),
       make_interval(days => a), (d, d) OVERLAPS (d, d), current_user,
       sum(a) OVER (w ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING EXCLUDE TIES), rank() OVER w
FROM t JOIN grouped USING (a) LEFT JOIN r ON n = a AND NOT looped
     FULL JOIN ROWS FROM (unnest('{1}'::int[]), json_to_record('{}') AS (z int))
         WITH ORDINALITY AS f (y, z, o) ON y = a
     CROSS JOIN LATERAL (SELECT a AS k INTERSECT SELECT 1 EXCEPT (SELECT 2 LIMIT 1)) l
WHERE (a IN (1, 2) OR b IS NULL OR a IS DISTINCT FROM n) AND (e > 1) IS NOT TRUE
  AND EXISTS (SELECT FROM t u WHERE u.a = t.a FOR UPDATE SKIP LOCKED)
  AND a > ALL (SELECT n FROM r) AND a IN (SELECT n FROM r) AND -a * (a + 1) < (SELECT 1)
WINDOW w AS (PARTITION BY b ORDER BY a)
ORDER BY a, e DESC OFFSET 1 FETCH FIRST 5 ROWS WITH TIES;
\timing on
SELECT count(pg_get_viewdef('v'::regclass, i % 2 = 0)) FROM generate_series(1, :size) i;
