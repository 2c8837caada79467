-- Joins, weights, filters, expands and counts the words of text search vectors.
\set size 300
CREATE TABLE t AS
SELECT (SELECT string_agg(format('w%s:%s,%sA', (i + j * j) % 200, j, j + 50), ' ')::tsvector
           FROM generate_series(1, 30) j) AS v
FROM generate_series(1, :size) i;
\timing on
SELECT count(v || setweight(v, 'B')), count(setweight(v, 'C', '{w1,w2}')), count(strip(v)),
       count(ts_delete(v, 'w1')), count(ts_delete(v, '{w1,w2}'::text[])),
       count(ts_filter(v, '{a}')), count(array_to_tsvector(tsvector_to_array(v))), count(DISTINCT v)
FROM t;
SELECT count(*) FROM (SELECT unnest(v) FROM t) s;
SELECT count(*) FROM ts_stat('SELECT v FROM t');
