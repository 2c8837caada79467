-- Picks highlighted excerpts from a long document.
\set size 300
CREATE TABLE t AS
SELECT string_agg('some filler words about item' || i || ' and a quick brown fox.', ' ') AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(ts_headline('simple', s, 'quick & item7')),
       count(ts_headline('simple', s, 'brown <-> fox', 'MaxFragments=3'))
FROM t;
