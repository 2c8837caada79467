-- Resolves the columns, operators and functions of a long expression.
\set size 300
CREATE TABLE t (a int, b varchar, c numeric);
SELECT 'PREPARE q AS SELECT FROM t WHERE '
       || string_agg(format('(a + %s > c * 1.5 AND lower(b) || ''x'' LIKE ''y%%'')', i), ' OR ')
       AS preparing
FROM generate_series(1, :size) i \gset
\timing on
:preparing;
\timing off
DEALLOCATE q;
