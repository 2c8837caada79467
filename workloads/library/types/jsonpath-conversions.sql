-- Converts items to other types within JSON paths.
-- requires: 17
\set size 400
CREATE TABLE t AS
SELECT jsonb_build_object('n', i * 1.25, 's', i::text, 'b', 'yes', 'day', date '2020-01-01' + i,
           'at', timestamp '2020-01-01' + i * interval '1 h', 'z', to_timestamp(i * 7919)) AS j
FROM generate_series(1, :size) i;
CREATE TABLE paths AS
SELECT p::jsonpath
FROM unnest(ARRAY['$.n.integer()', '$.s.bigint()', '$.s.number()', '$.n.decimal(12, 1)',
         '$.n.string()', '$.b.boolean()', '$.day.date().string()', '$.at.timestamp(0)',
         '$.at.time()', '$.z.timestamp_tz()', '$.z.time_tz()']) p;
\timing on
SELECT count(jsonb_path_query_first_tz(j, p)) FROM t, paths;
