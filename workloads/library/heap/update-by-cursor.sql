-- Updates each row where a cursor stands, twice, so that its latest version must be found.
\set size 800
CREATE TABLE t (n int);
CREATE PROCEDURE work() LANGUAGE plpgsql AS $$
DECLARE
    c CURSOR FOR SELECT FROM t FOR UPDATE;
BEGIN
    FOR item IN c LOOP
        UPDATE t SET n = n + 1 WHERE CURRENT OF c;
        UPDATE t SET n = n + 1 WHERE CURRENT OF c;
    END LOOP;
END $$;
INSERT INTO t SELECT generate_series(1, :size);
\timing on
CALL work();
\timing off
TRUNCATE t;
INSERT INTO t SELECT generate_series(1, :size);
