-- Loads rows into a table with a primary key, a default and a check.
\set size 2000
CREATE TABLE t (a int PRIMARY KEY, b text NOT NULL CHECK (b <> ''), c date DEFAULT '2020-01-01');
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT i, md5(i::text) FROM generate_series(1, :size) i) TO :'file';
\timing on
COPY t (a, b) FROM :'file';
\timing off
TRUNCATE t;
