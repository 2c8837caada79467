-- Builds and checks JSON with the SQL standard's constructors, aggregates and predicate.
-- requires: 16
\set size 1000
CREATE TABLE t AS
SELECT i, 'key' || i AS k, format('{"a": %s, "b": {"c": [1, 2], "d": null}}', i) AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(JSON_OBJECT('id': i, k: NULL ABSENT ON NULL WITH UNIQUE)),
       count(JSON_ARRAY(i, k RETURNING jsonb)), count(s IS JSON OBJECT),
       count(s IS JSON WITH UNIQUE KEYS), length(JSON_OBJECTAGG(k: i WITH UNIQUE)::text),
       length(JSON_ARRAYAGG(k)::text)
FROM t;
