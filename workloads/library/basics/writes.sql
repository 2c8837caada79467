-- Inserts, updates and deletes rows of a table with two indexes.
\set size 1500
CREATE TABLE items (id int PRIMARY KEY, kind int, stock int);
CREATE INDEX ON items (kind);
\timing on
INSERT INTO items SELECT i, i % 50, 0 FROM generate_series(1, :size) i;
UPDATE items SET stock = stock + 1;
DELETE FROM items WHERE kind < 25;
\timing off
TRUNCATE items;
