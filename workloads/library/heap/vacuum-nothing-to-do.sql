-- Vacuums a frozen table, both skipping its pages by the visibility map and reading them all.
\set size 20000
CREATE TABLE t WITH (fillfactor = 20) AS SELECT generate_series(1, :size) AS a;
CREATE INDEX ON t (a);
VACUUM (FREEZE) t;
\timing on
VACUUM t, t, t, t, t, t, t, t;
VACUUM (DISABLE_PAGE_SKIPPING) t, t, t, t;
\timing off
