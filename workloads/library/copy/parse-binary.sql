-- Reads the common types in the binary format, and keeps no row.
\set size 10000
CREATE TABLE t AS
SELECT i, i::int8 AS l, i / 7::float8 AS f, i * 1.25 AS n, md5(i::text) AS s, true AS b,
       to_timestamp(i) AS z, md5(i::text)::uuid AS u
FROM generate_series(1, :size) i;
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY t TO :'file' (FORMAT binary);
\timing on
COPY t FROM :'file' (FORMAT binary) WHERE false;
