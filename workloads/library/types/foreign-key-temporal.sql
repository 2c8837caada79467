-- Checks a foreign key with a period for each inserted row.
-- requires: 18
\set size 150
CREATE TABLE parent (id int4range, valid int4range, PRIMARY KEY (id, valid WITHOUT OVERLAPS));
INSERT INTO parent
SELECT int4range(i, i + 1), int4range(j * 10, j * 10 + 10)
FROM generate_series(1, 20) i, generate_series(1, 5) j;
CREATE TABLE child (id int4range, valid int4range,
        FOREIGN KEY (id, PERIOD valid) REFERENCES parent);
\timing on
INSERT INTO child
SELECT int4range(i % 20 + 1, i % 20 + 2), '[15,35)'
FROM generate_series(1, :size) i;
\timing off
TRUNCATE child;
