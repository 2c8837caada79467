-- Stores the rows of a cursor that outlives its transaction, and moves through them.
\set size 20000
CREATE TABLE t AS SELECT i AS a, 'row' AS b FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
DECLARE held SCROLL CURSOR WITH HOLD FOR SELECT * FROM t;
MOVE FORWARD ALL IN held;
MOVE BACKWARD :size IN held;
CLOSE held;
\timing off
