-- Writes long strings that need no escapes in the text format.
\set size 2000
CREATE TABLE t AS SELECT repeat(md5(i::text), 47) AS s FROM generate_series(1, :size) i;
\timing on
COPY t TO '/dev/null';
