-- Commits many small transactions of a read and an update, from PL/pgSQL.
\set size 300
CREATE TABLE counters (id int PRIMARY KEY, n int);
CREATE PROCEDURE work(rounds int) LANGUAGE plpgsql AS $$
DECLARE
    seen int;
BEGIN
    FOR i IN 1..rounds LOOP
        SELECT n INTO seen FROM counters WHERE id = i % 500;
        UPDATE counters SET n = seen + 1 WHERE id = i % 500;
        COMMIT;
    END LOOP;
END $$;
INSERT INTO counters SELECT i, 0 FROM generate_series(0, 499) i;
SET enable_seqscan = off;
\timing on
CALL work(:size);
\timing off
TRUNCATE counters;
INSERT INTO counters SELECT i, 0 FROM generate_series(0, 499) i;
