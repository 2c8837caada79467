-- Searches a GIN index for words, prefixes, phrases and negations.
\set size 4000
CREATE TABLE t AS
SELECT format('all:1 a%s:2A b%s:3 c%s:4', i % 10, i % 100, i)::tsvector AS a
FROM generate_series(1, :size) i;
CREATE INDEX ON t USING gin (a);
INSERT INTO t SELECT * FROM t LIMIT 20;
CREATE TABLE queries AS
SELECT unnest('{a1 & b11, b1 | b2 | c7, c1:*, al:* & b5, a3 <-> b13, b4 & !c4, !all, a2:A}'
              ::tsquery[]) AS query;
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a @@ query)) FROM queries, generate_series(1, 3);
\timing off
