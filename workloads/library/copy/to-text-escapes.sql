-- Writes strings full of tabs, newlines and backslashes in the text format.
\set size 5000
CREATE TABLE t AS SELECT repeat(E'a\tb\\c\n', 20) AS s FROM generate_series(1, :size) i;
\timing on
COPY t TO '/dev/null';
