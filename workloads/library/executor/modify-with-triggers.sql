-- Inserts, updates and deletes rows that have BEFORE and AFTER triggers with conditions.
\set size 1000
CREATE TABLE t (a int, b int);
CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN coalesce(NEW, OLD); END';
CREATE TRIGGER early BEFORE INSERT OR UPDATE OR DELETE ON t FOR EACH ROW EXECUTE FUNCTION pass();
CREATE TRIGGER late AFTER UPDATE ON t FOR EACH ROW WHEN (OLD.b <> NEW.b) EXECUTE FUNCTION pass();
\timing on
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
UPDATE t SET b = a % 2;
DELETE FROM t;
\timing off
TRUNCATE t;
