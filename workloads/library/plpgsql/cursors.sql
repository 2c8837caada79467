-- Opens, fetches from and closes many short cursors.
\set size 300
CREATE TABLE t AS SELECT i FROM generate_series(1, 10) i;
CREATE FUNCTION f(n int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    c SCROLL CURSOR (low int) FOR SELECT i FROM t WHERE i > low;
    item int;
BEGIN
    FOR round IN 1..n LOOP
        OPEN c(round % 3);
        LOOP
            FETCH c INTO item;
            EXIT WHEN NOT FOUND;
        END LOOP;
        FETCH FIRST FROM c INTO item;
        CLOSE c;
    END LOOP;
    RETURN item;
END $$;
\timing on
SELECT f(:size);
