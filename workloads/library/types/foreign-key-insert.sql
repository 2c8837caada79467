-- Checks a foreign key for each inserted row.
\set size 2000
CREATE TABLE parent (id int PRIMARY KEY);
INSERT INTO parent SELECT generate_series(1, 500);
CREATE TABLE child (parent int REFERENCES parent);
\timing on
INSERT INTO child SELECT i * 7 % 500 + 1 FROM generate_series(1, :size) i;
\timing off
TRUNCATE child;
