-- Inserts addresses with duplicates and nulls, and ranges of all kinds, into one GiST index.
\set size 1500
CREATE TABLE source AS
SELECT CASE WHEN i % 9 > 0 THEN inet '10.0.0.0' + i % 5 * 300 END AS a,
       int4range(CASE WHEN i % 41 > 0 THEN h END, CASE WHEN i % 43 > 0 THEN h + i % 30 END) AS b
FROM generate_series(1, :size) i, abs(hashint4(i) % 10000) h;
CREATE TABLE t (LIKE source);
CREATE INDEX ON t USING gist (a inet_ops, b);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
