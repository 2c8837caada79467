-- Prints a view that uses the SQL/JSON syntax.
-- requires: 17
\set size 60
CREATE TABLE t (a int, s text, j jsonb);
CREATE VIEW v AS
SELECT JSON_OBJECT('a': a ABSENT ON NULL WITH UNIQUE RETURNING jsonb), JSON_ARRAY(a, s),
       JSON(s), JSON_SCALAR(a), JSON_SERIALIZE(s FORMAT JSON), s IS JSON ARRAY AS is_array,
       JSON_VALUE(j, '$.a' PASSING a AS x RETURNING int DEFAULT 0 ON EMPTY ERROR ON ERROR),
       JSON_QUERY(j, '$.b' WITH CONDITIONAL WRAPPER), JSON_EXISTS(j, '$.c'),
       JSON_ARRAYAGG(a) OVER (), JSON_OBJECTAGG(s: a) OVER ()
FROM t, JSON_TABLE(j, '$[*]' COLUMNS (
    n FOR ORDINALITY, b int PATH '$.b', c bool EXISTS, d jsonb FORMAT JSON,
    NESTED '$.e[*]' COLUMNS (e text), NESTED '$.f[*]' COLUMNS (f text))) x;
\timing on
SELECT count(pg_get_viewdef('v'::regclass, i % 2 = 0)) FROM generate_series(1, :size) i;
