-- Checks existing rows against a new foreign key, check and NOT NULL.
\set size 8000
CREATE TABLE parent AS SELECT i AS id FROM generate_series(1, 500) i;
ALTER TABLE parent ADD PRIMARY KEY (id);
CREATE TABLE t AS SELECT i % 500 + 1 AS id FROM generate_series(1, :size) i;
\timing on
ALTER TABLE t ADD CONSTRAINT known FOREIGN KEY (id) REFERENCES parent,
              ADD CONSTRAINT positive CHECK (id > 0), ALTER id SET NOT NULL;
\timing off
ALTER TABLE t DROP CONSTRAINT known, DROP CONSTRAINT positive, ALTER id DROP NOT NULL;
