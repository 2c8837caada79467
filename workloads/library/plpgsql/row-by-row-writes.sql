-- Inserts, updates and deletes one row at a time.
\set size 300
CREATE TABLE t (id int PRIMARY KEY, amount int);
CREATE FUNCTION f(n int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    changed int;
BEGIN
    FOR i IN 1..n LOOP
        INSERT INTO t VALUES (i, 0);
        UPDATE t SET amount = amount + 1 WHERE id = i RETURNING amount INTO changed;
        DELETE FROM t WHERE id = i - 1;
        GET DIAGNOSTICS changed = ROW_COUNT;
    END LOOP;
    RETURN changed;
END $$;
\timing on
SELECT f(:size);
\timing off
TRUNCATE t;
