-- Parses and prints long text search vectors, and queries.
\set size 300
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT (SELECT string_agg(format('w%s:%s,9A', hashint4(j), j % 999 + 10), ' ')
           FROM generate_series(1, :size) j)
FROM generate_series(1, 20) i;
CREATE TABLE queries AS
SELECT format('(a%s:* | b:AB) & !c <2> ''d e''', i) AS q
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::tsvector::text) FROM t;
SELECT count(q::tsquery::text) FROM queries, generate_series(1, 4) i;
