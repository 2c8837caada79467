-- Writes long strings that need no escapes in the text format.
\set size 3000
CREATE TABLE t AS SELECT left(repeat(md5(i::text), 50), 1500) AS s FROM generate_series(1, :size) i;
\timing on
COPY t TO '/dev/null';
