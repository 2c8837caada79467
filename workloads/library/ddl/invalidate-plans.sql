-- Sends invalidations to a session that holds many prepared statements.
\set size 500
CREATE TABLE t (a int);
CREATE TABLE other (a int);
SELECT format('PREPARE q%s AS SELECT a + %s FROM t', i, i) FROM generate_series(1, :size) i \gexec
\timing on
DO $$
BEGIN
    FOR i IN 1..100 LOOP
        ALTER TABLE other ALTER a SET STATISTICS 50;
        COMMIT;
    END LOOP;
END $$;
