-- Reads jsonb with JSON_VALUE, JSON_QUERY and JSON_EXISTS.
-- requires: 17
\set size 1500
CREATE TABLE t AS
SELECT i, jsonb_build_object('id', i, 'name', 'item ' || i, 'tags', ARRAY['a', 'b']) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(JSON_VALUE(j, '$.id' RETURNING int)), count(JSON_VALUE(j, '$.name')),
       count(JSON_VALUE(j, '$.name' RETURNING int DEFAULT 0 ON ERROR)),
       count(JSON_QUERY(j, '$.tags[*]' WITH WRAPPER)),
       count(JSON_QUERY(j, '$.tags' RETURNING text[])),
       count(JSON_EXISTS(j, '$ ? (@.id == $n)' PASSING i AS n))
FROM t;
