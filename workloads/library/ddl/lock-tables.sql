-- Locks many tables in each of many transactions.
\set size 60
SELECT format('CREATE TABLE t%s ()', i) FROM generate_series(1, :size) i \gexec
SELECT format('DO $$BEGIN FOR i IN 1..80 LOOP %s; COMMIT; END LOOP; END$$',
              'LOCK ' || string_agg('t' || i, ', ') || ' IN ACCESS SHARE MODE') AS locking
FROM generate_series(1, :size) i \gset
\timing on
:locking;
