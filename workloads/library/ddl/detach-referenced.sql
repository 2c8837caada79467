-- Detaches a partition that a foreign key points to, which checks the referring rows.
\set size 20000
CREATE TABLE parent (id int PRIMARY KEY) PARTITION BY RANGE (id);
CREATE TABLE recent PARTITION OF parent FOR VALUES FROM (0) TO (100);
CREATE TABLE old PARTITION OF parent FOR VALUES FROM (-100) TO (0);
INSERT INTO parent SELECT generate_series(-100, 99);
CREATE TABLE child AS SELECT i % 100 AS id FROM generate_series(1, :size) i;
ALTER TABLE child ADD FOREIGN KEY (id) REFERENCES parent;
ANALYZE parent, child;
\timing on
ALTER TABLE parent DETACH PARTITION old;
\timing off
ALTER TABLE parent ATTACH PARTITION old FOR VALUES FROM (-100) TO (0);
