-- Works on arrays with explicit bounds, nulls and several dimensions.
-- requires: 16
\set size 1000
CREATE TABLE t AS
SELECT format('[0:1][2:3]={{%s,NULL},{3,4}}', i) AS s,
       format('[0:1][2:3]={{%s,NULL},{3,4}}', i)::int[] AS m, ARRAY[i, NULL] AS a,
       ARRAY['b', 'd', 'f'] AS words
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::int[]), count(m::text), count(m || m), count(m || '[2:3]={5,6}'::int[]),
       count('[2:3]={5,6}'::int[] || m), count(array_dims(m)), count(m[0:0]), count(m < m),
       count(array_fill(NULL::int, '{2,2}', '{0,0}')), count(array_remove(a, NULL)),
       count(array_replace(m, NULL, 0)), count(array_position(a, NULL)),
       count(array_to_string(m, ',', '-')), count(width_bucket('c', words)),
       count(array_shuffle(words)), count(array_sample(m, 1)), count(to_json(m))
FROM t;
