-- Checks a deferred foreign key of two columns against a partitioned table.
\set size 300
CREATE TABLE parent (id int, code text, PRIMARY KEY (id, code)) PARTITION BY HASH (id);
SELECT format('CREATE TABLE p%s PARTITION OF parent FOR VALUES WITH (MODULUS 4, REMAINDER %s)',
              i, i)
FROM generate_series(0, 3) i \gexec
INSERT INTO parent SELECT i, 'code' FROM generate_series(1, 200) i;
CREATE TABLE child (id int8, code varchar,
        FOREIGN KEY (id, code) REFERENCES parent MATCH FULL INITIALLY DEFERRED);
\timing on
INSERT INTO child SELECT i % 200 + 1, 'code' FROM generate_series(1, :size) i;
\timing off
TRUNCATE child;
