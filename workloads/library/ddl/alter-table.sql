-- Adds, changes, renames and drops columns and constraints without a rewrite.
\set size 5
CREATE FUNCTION change(n int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    CREATE TABLE t (id int);
    FOR i IN 1..n LOOP
        ALTER TABLE t ADD a varchar(10) DEFAULT 'x', ADD CONSTRAINT positive CHECK (id > 0);
        ALTER TABLE t ALTER a TYPE varchar(20), ALTER a SET NOT NULL, SET (fillfactor = 90);
        ALTER TABLE t RENAME a TO b;
        COMMENT ON COLUMN t.b IS 'renamed';
        ALTER TABLE t DROP b, DROP CONSTRAINT positive;
    END LOOP;
END $$;
\timing on
SELECT change(:size);
\timing off
DROP TABLE t;
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint;
