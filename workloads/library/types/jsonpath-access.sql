-- Follows simple JSON paths in small documents.
\set size 1500
CREATE TABLE t AS
SELECT jsonb_build_object('id', i, 'tags', ARRAY['a', 'b', 'c'], 'owner',
           jsonb_build_object('city', 'Oslo')) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(j @? '$.owner.city'), count(j @@ '$.id > 100'),
       count(jsonb_path_query_first(j, '$.tags[last]')),
       count(jsonb_path_query_array(j, '$.tags[0 to 1]')),
       count(jsonb_path_exists(j, 'strict $.owner.*'))
FROM t, generate_series(1, 2) i;
