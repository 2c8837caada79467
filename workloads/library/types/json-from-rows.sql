-- Turns rows of common types into JSON.
\set size 2000
CREATE TABLE t AS
SELECT i AS id, 'customer ' || i AS name, i * 1.25 AS total, i / 7::float8 AS score,
       i % 2 = 0 AS active, date '2020-01-01' + i AS born, to_timestamp(i * 7919) AS seen,
       ARRAY[i, 2] AS tags, NULL::text AS note
FROM generate_series(1, :size) i;
\timing on
SELECT count(row_to_json(t)) FROM t;
SELECT length(json_agg(t)::text) FROM t;
