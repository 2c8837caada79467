-- Rewrites and plans recursive queries with SEARCH and CYCLE.
-- requires: 14
\set size 20
CREATE TABLE edge (source int, target int, PRIMARY KEY (source, target));
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT target FROM r JOIN edge ON source = n)
         SEARCH BREADTH FIRST BY n SET place CYCLE n SET looped USING path
       SELECT n FROM r ORDER BY place;
    EXPLAIN (COSTS OFF) INTO line
      WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT target FROM r JOIN edge ON source = n)
       SELECT * FROM r JOIN r s USING (n);
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
