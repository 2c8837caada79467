-- Runs transaction blocks with savepoints, chains and rollbacks, a statement at a time.
\set size 25
\timing on
SELECT 'BEGIN ISOLATION LEVEL REPEATABLE READ', 'SAVEPOINT a', 'SAVEPOINT b', 'SELECT',
       'ROLLBACK TO a', 'SAVEPOINT c', 'RELEASE a', 'SAVEPOINT d', 'COMMIT AND CHAIN',
       'SET LOCAL work_mem = 1024', 'SAVEPOINT e', 'ROLLBACK AND CHAIN', 'COMMIT'
FROM generate_series(1, :size) \gexec
\timing off
