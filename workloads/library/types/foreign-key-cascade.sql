-- Updates and deletes referenced rows, with keys that cascade, set null and restrict.
\set size 100
CREATE TABLE parent (id int PRIMARY KEY);
CREATE TABLE follows (id int PRIMARY KEY REFERENCES parent ON UPDATE CASCADE ON DELETE CASCADE);
CREATE TABLE clears (id int UNIQUE REFERENCES parent ON UPDATE SET NULL ON DELETE SET DEFAULT);
CREATE TABLE forbids (id int UNIQUE REFERENCES parent ON DELETE RESTRICT);
INSERT INTO parent SELECT generate_series(1, :size);
INSERT INTO follows TABLE parent;
INSERT INTO clears TABLE parent;
\timing on
UPDATE parent SET id = -id;
DELETE FROM parent;
\timing off
TRUNCATE parent, follows, clears, forbids;
INSERT INTO parent SELECT generate_series(1, :size);
INSERT INTO follows TABLE parent;
INSERT INTO clears TABLE parent;
