-- Reports rows that break a foreign key, from either side.
\set size 150
CREATE TABLE parent (id int PRIMARY KEY);
CREATE TABLE child (id int REFERENCES parent);
INSERT INTO parent VALUES (1);
INSERT INTO child VALUES (1);
CREATE PROCEDURE run(n int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..n LOOP
        BEGIN
            IF i % 2 = 0 THEN INSERT INTO child VALUES (2); ELSE DELETE FROM parent; END IF;
        EXCEPTION WHEN foreign_key_violation THEN
            NULL;
        END;
    END LOOP;
END $$;
\timing on
CALL run(:size);
\timing off
VACUUM parent, child;
