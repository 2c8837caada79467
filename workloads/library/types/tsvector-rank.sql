-- Ranks text search vectors by frequency and by cover density.
\set size 300
CREATE TABLE t AS
SELECT (SELECT string_agg(format('w%s:%s,%sA', (i + j) % 50, j, j + 50), ' ')::tsvector
           FROM generate_series(1, 40) j) AS v
FROM generate_series(1, :size) i;
\timing on
SELECT count(ts_rank(v, 'w1 & w17 & w20')), count(ts_rank(v, 'w3 | w4:*', 63)),
       count(ts_rank_cd(v, 'w1 & w17')),
       count(ts_rank_cd('{0.1,0.2,0.5,1}', v, 'w1 <-> w2 | w9', 63))
FROM t, generate_series(1, 3) i;
