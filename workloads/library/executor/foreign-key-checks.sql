-- Checks a foreign key for each new row, and cascades a delete.
\set size 1000
CREATE TABLE parent (id int PRIMARY KEY);
CREATE TABLE child (id int REFERENCES parent ON DELETE CASCADE);
CREATE INDEX ON child (id);
INSERT INTO parent SELECT i FROM generate_series(1, :size) i;
SET enable_seqscan = off;
\timing on
INSERT INTO child SELECT id FROM parent;
DELETE FROM parent WHERE id % 4 = 0;
\timing off
TRUNCATE parent, child;
INSERT INTO parent SELECT i FROM generate_series(1, :size) i;
