-- Converts the rows of a child table to the row type of its parent.
\set size 10000
CREATE TABLE parent (a int, b text);
CREATE TABLE child (c int, b text, a int);
ALTER TABLE child INHERIT parent;
INSERT INTO child SELECT i, 'x', i FROM generate_series(1, :size) i;
\timing on
SELECT sum(num_nulls(parent)) FROM parent;
SELECT sum(num_nulls(s)) FROM (SELECT a FROM child ORDER BY c OFFSET 0) s;
\timing off
