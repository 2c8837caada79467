-- Updates rows on both sides of a foreign key without changing the key.
\set size 2000
CREATE TABLE node (id int PRIMARY KEY, parent int REFERENCES node, n int) WITH (fillfactor = 40);
INSERT INTO node SELECT i, (i + 1) / 2, 0 FROM generate_series(1, :size) i;
\timing on
UPDATE node SET n = n + 1;
\timing off
VACUUM node;
