-- Reads and freezes rows that each have a multixact of their own, with an update among its members.
\set size 1000
CREATE TABLE t (id int PRIMARY KEY, n int);
CREATE PROCEDURE lock_and_update(total int) LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM t FOR KEY SHARE;
    FOR i IN 1..total LOOP
        BEGIN
            UPDATE t SET n = 1 WHERE id = i;
            IF i % 4 = 0 THEN RAISE division_by_zero; END IF;
        EXCEPTION WHEN division_by_zero THEN
        END;
    END LOOP;
END $$;
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
CALL lock_and_update(:size);
\timing on
SELECT sum((SELECT count(*) FROM t WHERE n < k)) FROM generate_series(1, 10) k;
VACUUM (FREEZE) t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
CALL lock_and_update(:size);
