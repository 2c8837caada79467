-- Checks each new row against the conditions of two nested views.
\set size 5000
CREATE TABLE t (a int, b int);
CREATE VIEW positive AS SELECT * FROM t WHERE a > 0;
CREATE VIEW small AS SELECT * FROM positive WHERE b < 10 WITH CASCADED CHECK OPTION;
\timing on
INSERT INTO small SELECT i, 0 FROM generate_series(1, :size) i;
UPDATE small SET b = 1 WHERE a % 4 = 0;
\timing off
TRUNCATE t;
