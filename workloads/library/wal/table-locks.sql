-- Takes weak locks on many tables in each of many transactions, by the fast path where it can.
\set size 64
SELECT format('CREATE TABLE t_%s ()', i) FROM generate_series(1, :size) i \gexec
SELECT format($$CREATE PROCEDURE work() LANGUAGE plpgsql AS '
                BEGIN FOR i IN 1..100 LOOP LOCK %s IN ROW EXCLUSIVE MODE; COMMIT; END LOOP; END'$$,
              string_agg('t_' || i, ', '))
FROM generate_series(1, :size) i \gexec
\timing on
CALL work();
\timing off
