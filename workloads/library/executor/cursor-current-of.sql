-- Updates the row on which a cursor stands, one row at a time.
\set size 500
CREATE TABLE t (a int);
INSERT INTO t SELECT i FROM generate_series(1, :size) i;
CREATE PROCEDURE walk() LANGUAGE plpgsql AS $$
DECLARE
  plain CURSOR FOR SELECT a FROM t;
  locking CURSOR FOR SELECT a FROM t FOR UPDATE;
BEGIN
  FOR r IN plain LOOP
    UPDATE t SET a = -a WHERE CURRENT OF plain;
  END LOOP;
  FOR r IN locking LOOP
    DELETE FROM t WHERE CURRENT OF locking;
  END LOOP;
END $$;
\timing on
CALL walk();
\timing off
TRUNCATE t;
INSERT INTO t SELECT i FROM generate_series(1, :size) i;
