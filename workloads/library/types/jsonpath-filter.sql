-- Filters a long array of objects with JSON paths.
\set size 1500
CREATE TABLE t AS
SELECT jsonb_agg(jsonb_build_object('id', i, 'name', 'item ' || i, 'price', i % 100 * 1.25, 'sold',
           i % 2 = 0)) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(*)
FROM t, generate_series(1, 4) i,
     jsonb_path_query(j, '$[*] ? (@.price > $low && @.sold == true).id',
         jsonb_build_object('low', i));
SELECT count(jsonb_path_query_array(j, '$[*] ? (@.name starts with "item 1" || @.name == "x")')),
       count(jsonb_path_query_array(j, '$[*] ? (@.name like_regex "9$" && !exists (@.gone))')),
       count(jsonb_path_query_array(j, 'strict $.**.id'))
FROM t, generate_series(1, 2) i;
