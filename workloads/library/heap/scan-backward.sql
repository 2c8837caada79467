-- Moves a cursor over a table to its end and back.
\set size 20000
CREATE TABLE t AS SELECT generate_series(1, :size) AS a;
\timing on
BEGIN;
DECLARE c SCROLL CURSOR FOR SELECT * FROM t;
MOVE FORWARD ALL IN c;
MOVE BACKWARD :size IN c;
MOVE FORWARD ALL IN c;
MOVE BACKWARD :size IN c;
COMMIT;
\timing off
