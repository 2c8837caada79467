-- Prints a view, a trigger and constraints that use the less common syntax.
-- requires: 17
\set size 20
CREATE TYPE pair AS (x int, y int);
CREATE TABLE t (a int, b text, d timestamp, p pair, UNIQUE NULLS NOT DISTINCT (a, b) INCLUDE (d),
                FOREIGN KEY (a, b) REFERENCES t (a, b) MATCH FULL ON UPDATE RESTRICT
                    ON DELETE SET NULL (b) DEFERRABLE INITIALLY DEFERRED);
CREATE VIEW v AS
SELECT current_time, current_timestamp(1), localtime(1), localtimestamp, current_role, session_user,
       current_catalog, current_schema, system_user, d AT LOCAL AS here, normalize(b, NFKC),
       b IS NFD NORMALIZED AS normal, trim(LEADING FROM b), trim(TRAILING 'x' FROM b),
       substring(b SIMILAR 'a' ESCAPE '#'), COLLATION FOR (b), (p).x, t AS whole, ROW(t.*)::text,
       ARRAY(SELECT 1), (a, a) = ANY (SELECT 1, 2) AS paired, (a, a) < (SELECT 1, 2) AS less,
       (a > 0) IS UNKNOWN OR (a > 1) IS FALSE OR (a > 2) IS NOT FALSE OR p IS NOT NULL AS tests,
       ARRAY[]::int[] AS nothing, -1 AS negative, 1e10 AS large, B'1' AS bits, NULL::text AS absent,
       concat(VARIADIC ARRAY[b]), a::text::int AS via_text, (a + 1) * 2 - a / (a - 1) AS mixed,
       d::timestamp(1) AS rounded, '1'::interval day to second(1) AS span, b::char(2) AS padded,
       count(*) OVER (ORDER BY a GROUPS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE GROUP)
FROM t RIGHT JOIN (VALUES (1)) n (k) ON true CROSS JOIN unnest('{1}'::int[], '{2}'::int[]) u (e, f)
ORDER BY a USING >, b NULLS FIRST LIMIT ALL;
CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
CREATE CONSTRAINT TRIGGER late AFTER INSERT OR DELETE ON t INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION pass();
CREATE TRIGGER whole AFTER UPDATE ON t REFERENCING OLD TABLE o NEW TABLE n EXECUTE FUNCTION pass();
\timing on
SELECT count(pg_get_viewdef('v', i % 2 = 0)) FROM generate_series(1, :size) i;
SELECT count(pg_get_triggerdef(oid, true))
FROM pg_trigger, generate_series(1, :size) i
WHERE tgrelid = 't'::regclass;
SELECT count(pg_get_constraintdef(oid, true))
FROM pg_constraint, generate_series(1, :size) i
WHERE conrelid = 't'::regclass;
