-- Evaluates SQL/JSON constructors, predicates and queries, with coercions that sometimes fail.
-- requires: 17
\set size 2000
CREATE TABLE t AS
  SELECT i AS a, jsonb_build_object('n', i, 'word', 'x', 'list', ARRAY[i]) AS doc, '[1]' AS raw
  FROM generate_series(1, :size) i;
\timing on
SELECT count(JSON_OBJECT('a' VALUE a)), count(JSON_ARRAY(a, a RETURNING jsonb)),
       count(JSON_SCALAR(a)), count(JSON(raw)), count(raw IS JSON ARRAY), count(doc IS JSON OBJECT),
       count(JSON_EXISTS(doc, '$.n ? (@ > $x)' PASSING a AS x)),
       sum(JSON_VALUE(doc, '$.n' RETURNING int)),
       sum(JSON_VALUE(doc, '$.word' RETURNING int DEFAULT 0 ON ERROR)),
       count(JSON_VALUE(doc, '$.none' DEFAULT 'x' ON EMPTY)),
       count(JSON_QUERY(doc, '$.list' RETURNING int[]))
FROM t;
\timing off
