-- Matches text search vectors against phrases.
\set size 200
CREATE TABLE t AS
SELECT string_agg(format('w%s:%s,%sA', (i + j) % 50, j, j + 50), ' ')::tsvector AS v
FROM generate_series(1, :size) i, generate_series(1, 40) j
GROUP BY i;
\timing on
SELECT count(v @@ 'w1 <-> w2 <-> w3'), count(v @@ 'w1 <-> w4:A'), count(v @@ '(w4:* | w2) <2> !w3'),
       count(v @@ '(!w1 & !w2) <-> (w3 | !w9)')
FROM t, generate_series(1, 15) i;
