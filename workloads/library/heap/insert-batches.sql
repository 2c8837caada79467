-- Inserts rows a page at a time with COPY, once as usual and once frozen.
\set size 15000
CREATE TABLE t (a int);
CREATE TABLE frozen (a int);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT generate_series(1, :size)) TO :'file' (FORMAT binary);
\timing on
BEGIN;
TRUNCATE frozen;
COPY frozen FROM :'file' (FORMAT binary, FREEZE);
COPY t FROM :'file' (FORMAT binary);
COMMIT;
\timing off
TRUNCATE t;
