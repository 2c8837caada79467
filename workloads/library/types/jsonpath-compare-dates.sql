-- Compares each kind of date and time with each other kind in JSON paths.
-- requires: 17
\set size 30
CREATE TABLE t AS
SELECT jsonb '["2020-01-01", "2020-01-01T01:02:03", "2020-01-01 01:02:03.5+02", "01:02:03",
               "01:02:03+02"]' AS j
FROM generate_series(1, :size) i;
CREATE TABLE paths AS
SELECT unnest('{$[*].datetime().string(), $[*].datetime().type(), $[0 to 2].date(),
               $[0 to 2].timestamp(), $[0 to 2].timestamp_tz(0), $[1 to 4].time(0),
               $[2 to 4].time_tz(0)}'::jsonpath[]) AS p;
\timing on
SELECT count(jsonb_path_query_array_tz(j,
           format('$[*].datetime() ? (@ < $[%s].datetime())', i)::jsonpath))
FROM t, generate_series(0, 4) i;
SELECT count(jsonb_path_query_array_tz(j, p)), count(p::text) FROM t, paths;
