-- Skips rows with invalid values while loading.
-- requires: 17
\set size 40000
SET client_min_messages = warning;
CREATE TABLE t (a int, b date);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT i || repeat('x', i % 2), '2020-13-01' FROM generate_series(1, :size) i) TO :'file';
\timing on
COPY t FROM :'file' (ON_ERROR ignore);
