-- Skips updates that change nothing with the built-in trigger.
\set size 4000
CREATE TABLE t AS SELECT i, md5(i::text) AS s FROM generate_series(1, :size) i;
CREATE TRIGGER suppress BEFORE UPDATE ON t FOR EACH ROW
    EXECUTE FUNCTION suppress_redundant_updates_trigger();
\timing on
UPDATE t SET s = s;
