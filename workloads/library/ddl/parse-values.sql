-- Parses and analyzes an INSERT with many rows of literals.
\set size 3000
CREATE TABLE t (a int, b text, c numeric, d bool);
SELECT 'PREPARE q AS INSERT INTO t VALUES '
       || string_agg(format('(%s, ''name %1$s'', %1$s.25, true)', i), ', ') AS preparing
FROM generate_series(1, :size) i \gset
\timing on
:preparing;
\timing off
DEALLOCATE q;
