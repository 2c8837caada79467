-- Computes stored generated columns on insert, and on updates that do and do not affect them.
\set size 2000
CREATE TABLE t (a int, b int, twice int GENERATED ALWAYS AS (a * 2) STORED,
                label text GENERATED ALWAYS AS ('item ' || a::text) STORED);
\timing on
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
UPDATE t SET a = a + 1 WHERE a % 2 = 0;
UPDATE t SET b = 1 WHERE a % 4 = 1;
\timing off
TRUNCATE t;
