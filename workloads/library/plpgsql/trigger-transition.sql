-- Reads the transition tables of an UPDATE in a statement trigger.
\set size 3000
CREATE TABLE t AS SELECT i AS id, 0 AS amount FROM generate_series(1, :size) i;
CREATE FUNCTION compare() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM (SELECT sum(amount) FROM after) - (SELECT sum(amount) FROM before);
    RETURN NULL;
END $$;
CREATE TRIGGER compare AFTER UPDATE ON t REFERENCING OLD TABLE before NEW TABLE after
    EXECUTE FUNCTION compare();
\timing on
UPDATE t SET amount = amount + 1;
\timing off
VACUUM t;
