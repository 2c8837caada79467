-- Checks a table and its visibility map with amcheck, pg_visibility and pgstattuple.
-- requires: 14
\set size 15000
CREATE EXTENSION IF NOT EXISTS amcheck;
CREATE EXTENSION IF NOT EXISTS pg_visibility;
CREATE EXTENSION IF NOT EXISTS pgstattuple;
CREATE TABLE t AS SELECT i AS a, 'row' AS b FROM generate_series(1, :size) i;
VACUUM (FREEZE) t;
\timing on
SELECT count(*) FROM verify_heapam('t');
SELECT count(*) FROM pg_check_frozen('t');
SELECT count(*) FROM pg_check_visible('t');
SELECT tuple_count FROM pgstattuple('t');
\timing off
