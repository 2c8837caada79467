-- Inserts text with shared prefixes, duplicates and nulls into an SP-GiST radix tree.
\set size 4000
CREATE TABLE source AS
SELECT CASE WHEN i % 20 = 0 THEN NULL WHEN i % 5 = 0 THEN '/index'
            ELSE left('/srv/data/archive/', 18 - i * 16 / :size) || md5(i::text) END AS a
FROM generate_series(1, :size) i;
CREATE TABLE t (a text);
CREATE INDEX ON t USING spgist (a);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
