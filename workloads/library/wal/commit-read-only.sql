-- Starts and ends transactions that do nothing.
\set size 5000
CREATE PROCEDURE work(total int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..total LOOP
        COMMIT;
    END LOOP;
END $$;
\timing on
CALL work(:size);
\timing off
