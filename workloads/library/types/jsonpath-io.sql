-- Parses and prints JSON paths.
\set size 400
CREATE TABLE t (path text);
INSERT INTO t VALUES
    ('strict $.a[*].b[1 to last, 0] ? (@.c > 1.5 && !(@.d == "x" || exists (@.*))).size()'),
    ('-$.n.abs() * (2 + $v.floor()) / 2 - $.**{1 to 2}.double().ceiling()'),
    ('$ ? (@.keyvalue().key like_regex "^a" flag "i" || (@ starts with "b") is unknown)'),
    ('$.at.datetime("YYYY").type() != null');
\timing on
SELECT count(path::jsonpath::text) FROM t, generate_series(1, :size) i;
