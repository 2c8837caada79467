-- Resolves the names of a query that selects, groups and orders by many columns.
\set size 600
SELECT string_agg('c' || i, ', ') AS names, string_agg('c' || i || ' int', ', ') AS columns
FROM generate_series(1, least(:size, 1600)) i \gset
CREATE TABLE t (:columns);
\timing on
PREPARE q AS SELECT :names FROM (SELECT * FROM t) s GROUP BY :names ORDER BY :names;
\timing off
DEALLOCATE q;
