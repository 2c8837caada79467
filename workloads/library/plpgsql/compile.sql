-- Compiles and runs once a block with many variables and statements.
\set size 150
SELECT format('DO $$DECLARE %s BEGIN %s END$$',
              string_agg(format('v%s int := 0;', i), ' '),
              string_agg(format('IF v%s < 5 THEN v%1$s := v1 + 1; END IF;', i), ' ')) AS block
FROM generate_series(1, :size) i \gset
\timing on
:block;
