-- Measures edit distances, and decodes Unicode escapes.
-- requires: 14
\set size 600
CREATE EXTENSION IF NOT EXISTS fuzzystrmatch;
CREATE TABLE t AS
SELECT 'café ' || md5(i::text) AS a, 'cafe ' || md5((-i)::text) AS b,
       '\0061\+01F600\u00e9\U0001F600\D83D\DE00\\' AS escaped
FROM generate_series(1, :size) i;
\timing on
SELECT count(levenshtein(a, b)), count(levenshtein_less_equal(a, b, 10)), count(unistr(escaped))
FROM t;
