-- Builds an index on JSON_VALUE, and passes values of each type to a path.
-- requires: 17
\set size 800
CREATE TABLE t AS
SELECT i, jsonb_build_object('id', i, 'day', date '2020-01-01' + i) AS j
FROM generate_series(1, :size) i;
\timing on
CREATE INDEX by_id ON t (JSON_VALUE(j, '$ ? (@.id > 0 && exists (@.day)).id[0].abs() + 1'));
SELECT count(JSON_QUERY(j, '$ ? ($a == $b || $c == $d || $e == $f || $g == $h)'
                        PASSING i::int2 AS a, i::int8 AS b, i::float8 AS c, i * 1.5 AS d,
                                i::text AS e, true AS f, date '2020-01-01' AS g, j AS h)),
       count(jsonb_set_lax(j, '{id}', NULL, true, 'delete_key'))
FROM t;
\timing off
DROP INDEX by_id;
