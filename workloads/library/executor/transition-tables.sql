-- Collects the old and new rows of an update, and reads them in a statement trigger.
\set size 4000
CREATE TABLE t (a int);
CREATE FUNCTION total() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM (SELECT sum(a) FROM new_rows) - (SELECT sum(a) FROM old_rows);
  RETURN NULL;
END $$;
CREATE TRIGGER total AFTER UPDATE ON t REFERENCING OLD TABLE old_rows NEW TABLE new_rows
  FOR EACH STATEMENT EXECUTE FUNCTION total();
INSERT INTO t SELECT i FROM generate_series(1, :size) i;
\timing on
UPDATE t SET a = a + 1;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i FROM generate_series(1, :size) i;
