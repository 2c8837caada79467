-- Finds percentiles, modes and hypothetical ranks in groups.
\set size 2000
CREATE TABLE t AS
SELECT i % 20 AS g, hashint4(i) % 500 AS a, hashint4(i) % 999 * interval '1 s' AS v
FROM generate_series(1, :size) i;
\timing on
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY a),
       percentile_cont('{0.5,0.9,0.99}'::float8[]) WITHIN GROUP (ORDER BY v),
       percentile_disc(0.9) WITHIN GROUP (ORDER BY a),
       percentile_disc('{0.1,0.9}'::float8[]) WITHIN GROUP (ORDER BY a),
       mode() WITHIN GROUP (ORDER BY a),
       rank(7) WITHIN GROUP (ORDER BY a),
       dense_rank(7) WITHIN GROUP (ORDER BY a),
       cume_dist(7) WITHIN GROUP (ORDER BY a)
FROM t
GROUP BY g;
