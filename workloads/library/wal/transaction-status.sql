-- Looks up whether transactions committed, in the commit log.
\set size 150
CREATE TABLE t (id bigint);
CREATE PROCEDURE fill() LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..200 LOOP
        INSERT INTO t VALUES (txid_current());
        COMMIT;
    END LOOP;
END $$;
CALL fill();
\timing on
SELECT count(txid_status(id)) FROM t, generate_series(1, :size);
\timing off
