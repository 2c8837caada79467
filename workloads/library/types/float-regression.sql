-- Computes correlations and linear regressions.
\set size 4000
CREATE TABLE t AS
SELECT hashint4(i) / 977::float8 AS x, i / 7::float8 AS y
FROM generate_series(1, :size) i;
\timing on
SELECT corr(y, x), covar_pop(y, x), covar_samp(y, x), regr_slope(x, y), regr_intercept(x, y),
       regr_r2(x, y), regr_sxx(x, x), regr_syy(x, x), regr_sxy(y, y), regr_avgx(y, y),
       regr_avgy(y, y), regr_count(y, x)
FROM t, generate_series(1, 10) i;
