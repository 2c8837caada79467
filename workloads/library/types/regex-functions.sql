-- Counts, locates and extracts matches with the standard regular expression functions.
-- requires: 15
\set size 400
CREATE TABLE t AS
SELECT 'order ' || i || ' of 12 items, 3 late' AS s, '%#"[0-9]+#" of%' AS pattern
FROM generate_series(1, :size) i;
\timing on
SELECT count(regexp_count(s, '\d+')), count(regexp_instr(s, '\d+', 1, 2)),
       count(regexp_like(s, 'LATE', 'i')), count(regexp_substr(s, '(\d+) (\w+)', 1, 2, '', 2)),
       count(regexp_replace(s, '\d', 'x', 1, 3)), count(substring(s SIMILAR pattern ESCAPE '#'))
FROM t;
