-- Tests small jsonb documents for containment.
\set size 1500
CREATE TABLE t AS
SELECT jsonb_build_object('id', i, 'kind', 'k' || i % 3, 'tags', ARRAY['a', 'b', 't' || i % 5],
           'items', jsonb '[{"sku": 1}, {"sku": 2, "n": 5}]') AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(j @> '{"kind": "k1"}'), count(j @> '{"tags": ["t2", "a"]}'),
       count(j @> '{"items": [{"sku": 2}]}'), count(j <@ '{"id": 1}')
FROM t, generate_series(1, 4) i;
