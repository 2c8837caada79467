-- Changes each inserted row in a BEFORE trigger.
\set size 3000
CREATE TABLE t (id int, name text, version int);
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        new.version := new.id + 1;
    END IF;
    RETURN new;
END $$;
CREATE TRIGGER stamp BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION stamp();
\timing on
INSERT INTO t SELECT i, 'name' FROM generate_series(1, :size) i;
\timing off
TRUNCATE t;
