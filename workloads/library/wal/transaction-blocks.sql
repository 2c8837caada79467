-- Runs transaction blocks with savepoints, chains and rollbacks, a statement at a time.
\set size 40
CREATE TABLE steps AS
SELECT step FROM generate_series(1, :size), unnest(ARRAY[
    'BEGIN ISOLATION LEVEL REPEATABLE READ', 'SAVEPOINT a', 'SAVEPOINT b', 'SELECT',
    'ROLLBACK TO a', 'SAVEPOINT c', 'RELEASE a', 'SAVEPOINT d', 'COMMIT AND CHAIN',
    'SET LOCAL work_mem = 1024', 'SAVEPOINT e', 'ROLLBACK AND CHAIN', 'COMMIT']) step;
\timing on
SELECT step FROM steps \gexec
\timing off
