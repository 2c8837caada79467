-- Moves referenced rows to another partition, and cascades the new keys.
-- requires: 15
\set size 200
CREATE TABLE parent (id int PRIMARY KEY) PARTITION BY RANGE (id);
CREATE TABLE negative PARTITION OF parent FOR VALUES FROM (MINVALUE) TO (0);
CREATE TABLE positive PARTITION OF parent FOR VALUES FROM (0) TO (MAXVALUE);
CREATE TABLE child (id int PRIMARY KEY REFERENCES parent ON UPDATE CASCADE);
INSERT INTO parent SELECT i FROM generate_series(1, :size) i;
INSERT INTO child SELECT id FROM parent;
SET enable_seqscan = off;
\timing on
UPDATE parent SET id = -id;
\timing off
TRUNCATE parent, child;
INSERT INTO parent SELECT i FROM generate_series(1, :size) i;
INSERT INTO child SELECT id FROM parent;
