-- Writes and reads arrays, records, ranges, JSON and search types in the binary format.
-- requires: 14
\set size 600
CREATE TYPE pair AS (a int, b text);
CREATE TABLE t AS
SELECT array_fill(i, ARRAY[20]) AS a, ARRAY['x', NULL] AS s, (i, 'x')::pair AS p,
       int4range(i, i + 5) AS r, '{[1,2), [5,9)}'::int4multirange AS m,
       '{"a": 1}'::json AS j, '{"a": 1}'::jsonb AS jb, '$.a'::jsonpath AS path,
       'a:1 b:2,3'::tsvector AS v, 'a & !b'::tsquery AS q
FROM generate_series(1, :size) i;
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
\timing on
COPY t TO :'file' (FORMAT binary);
COPY t FROM :'file' (FORMAT binary) WHERE false;
