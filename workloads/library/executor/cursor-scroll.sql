-- Moves scrollable cursors forward and backward, over a scan and over a sort on disk.
\set size 8000
CREATE TABLE t AS SELECT hashint4(i) AS a, 0 AS b FROM generate_series(1, :size) i;
SET work_mem = '64kB';
\timing on
BEGIN;
DECLARE plain SCROLL CURSOR FOR SELECT * FROM t LIMIT :size - 1;
MOVE FORWARD ALL IN plain;
MOVE BACKWARD :size IN plain;
DECLARE sorted SCROLL CURSOR FOR SELECT * FROM t ORDER BY a;
MOVE FORWARD ALL IN sorted;
MOVE BACKWARD :size IN sorted;
COMMIT;
\timing off
