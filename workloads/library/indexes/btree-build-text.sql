-- Builds B-trees on text that differs at once, and on text with a long common prefix.
\set size 8000
CREATE TABLE t AS
SELECT md5(i::text) AS a, 'https://example.org/catalog/items/' || hashint4(i) AS b
FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_a ON t (a);
CREATE INDEX t_b ON t (b text_pattern_ops);
\timing off
DROP INDEX t_a, t_b;
