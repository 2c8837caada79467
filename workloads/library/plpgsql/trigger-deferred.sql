-- Queues deferred triggers from many statements, and fires them at commit.
\set size 1500
CREATE TABLE t (id int);
CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER pass AFTER INSERT ON t INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION pass();
CREATE FUNCTION fill(n int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..n LOOP
        INSERT INTO t VALUES (i);
    END LOOP;
END $$;
\timing on
SELECT fill(:size);
\timing off
TRUNCATE t;
