-- Changes strings with the methods of JSON paths.
-- requires: 19
\set size 1500
CREATE TABLE t AS SELECT to_jsonb(' Item,number ' || i) AS j FROM generate_series(1, :size) i;
CREATE TABLE paths AS
SELECT unnest(ARRAY['$.lower().upper().initcap()', '$.ltrim().rtrim("0").btrim()',
                    '$.replace("Item", "part").split_part(",", 2)']::jsonpath[]) AS p;
\timing on
SELECT count(jsonb_path_query_first(j, p)), count(p::text) FROM t, paths;
