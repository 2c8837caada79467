-- Matches text search vectors against boolean, prefix, weighted and phrase queries.
\set size 300
CREATE TABLE t AS
SELECT (SELECT string_agg(format('w%s:%s,%sA', (i + j * j) % 200, j, j + 50), ' ')::tsvector
           FROM generate_series(1, 40) j) AS v
FROM generate_series(1, :size) i;
\timing on
SELECT count(v @@ 'w1 & w17'), count(v @@ 'w3 | w5 | !w7'), count(v @@ 'w1:* & w9:A'),
       count(v @@ 'w1 <-> w4'), count(v @@ '(w1:* | w2) <2> !w3')
FROM t, generate_series(1, 15) i;
