-- Matches text search vectors against boolean, prefix and weighted queries.
\set size 300
CREATE TABLE t AS
SELECT string_agg(format('w%s:%s,%sA', (i + j * j) % 200, j, j + 50), ' ')::tsvector AS v
FROM generate_series(1, :size) i, generate_series(1, 40) j
GROUP BY i;
\timing on
SELECT count(v @@ 'w1 & w17'), count(v @@ 'w3 | w5 | !w7'), count(v @@ 'w1:* & w9:A')
FROM t, generate_series(1, 40) i;
