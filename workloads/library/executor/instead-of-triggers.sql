-- Inserts, updates and deletes through a view whose triggers do nothing.
\set size 2500
CREATE TABLE t AS SELECT i AS a, 0 AS b FROM generate_series(1, :size) i;
CREATE VIEW v AS SELECT * FROM t;
CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN coalesce(NEW, OLD); END';
CREATE TRIGGER pass INSTEAD OF INSERT OR UPDATE OR DELETE ON v FOR EACH ROW EXECUTE FUNCTION pass();
\timing on
INSERT INTO v SELECT * FROM t;
UPDATE v SET b = 1;
DELETE FROM v;
\timing off
