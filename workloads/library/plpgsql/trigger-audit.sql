-- Logs each updated row from an AFTER trigger with a condition.
\set size 800
CREATE TABLE t AS SELECT i AS id, 0 AS amount FROM generate_series(1, :size) i;
CREATE TABLE log (source name, before t, after t);
CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO log VALUES (TG_TABLE_NAME, old, new);
    RETURN NULL;
END $$;
CREATE TRIGGER audit AFTER UPDATE ON t FOR EACH ROW WHEN (old.* IS DISTINCT FROM new.*)
    EXECUTE FUNCTION audit();
\timing on
UPDATE t SET amount = amount + 1;
\timing off
TRUNCATE log;
VACUUM t;
