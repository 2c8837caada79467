-- Computes with JSON paths: arithmetic, item methods and dates.
-- requires: 13
\set size 500
CREATE TABLE t AS
SELECT jsonb_build_object('n', i * 1.25, 'list', ARRAY[1, 2], 'day', date '2020-01-01' + i, 'at',
           to_timestamp(i * 7919)) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(jsonb_path_query_first(j, '(-$.n * 2 + $.list.size() - 1) / 3 % 7')),
       count(jsonb_path_query_first(j, '$.n.abs().floor().ceiling().double().type()')),
       count(jsonb_path_query_array(j, '$.keyvalue().key')),
       count(j @@ '$.day.datetime() < "2021-01-01".datetime("YYYY-MM-DD")'),
       count(jsonb_path_match_tz(j, '$.at.datetime() > $.day.datetime()'))
FROM t;
