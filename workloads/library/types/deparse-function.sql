-- Prints a function and a rule whose bodies insert, update, delete and merge.
-- requires: 15
\set size 20
CREATE TABLE t (a int PRIMARY KEY, b text, c int[]);
CREATE FUNCTION f(x int, y text DEFAULT 'y', VARIADIC z int[] DEFAULT '{}')
RETURNS TABLE (n int) STRICT COST 5 SET work_mem = '1MB'
BEGIN ATOMIC
    INSERT INTO t VALUES (x, y, z) ON CONFLICT (a) DO UPDATE SET b = excluded.b WHERE t.a > 0;
    UPDATE t SET c[1] = x, (a, b) = (SELECT x, y) FROM t u WHERE u.a = t.a;
    MERGE INTO t USING (SELECT x AS k) s ON a = k
        WHEN MATCHED AND b = y THEN DELETE
        WHEN MATCHED THEN UPDATE SET b = y
        WHEN NOT MATCHED THEN INSERT (a) VALUES (k);
    DELETE FROM t USING t u WHERE t.a = u.a + x RETURNING t.a;
END;
CREATE TABLE log (a int);
CREATE RULE r AS ON UPDATE TO log WHERE new.a <> old.a
    DO ALSO (INSERT INTO t (a) VALUES (old.a), (new.a); DELETE FROM t WHERE a = old.a);
\timing on
SELECT count(pg_get_functiondef(oid)), count(pg_get_function_identity_arguments(oid))
FROM pg_proc, generate_series(1, :size) i
WHERE oid = 'f'::regproc;
SELECT count(pg_get_ruledef(oid))
FROM pg_rewrite, generate_series(1, :size) i
WHERE ev_class = 'log'::regclass;
