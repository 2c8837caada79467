-- Stores the rows of a set-returning function in FROM and reads them back.
\set size 40000
SET work_mem = '64MB';
\timing on
SELECT count(*) FROM generate_series(1, :size) i;
\timing off
