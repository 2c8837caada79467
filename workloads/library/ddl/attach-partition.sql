-- Detaches and attaches one partition among many, and indexes them all.
\set size 20
CREATE TABLE t (a int, b int) PARTITION BY LIST (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES IN (%s)', i, i)
FROM generate_series(1, :size) i \gexec
\timing on
CREATE INDEX by_b ON t (b);
ALTER TABLE t DETACH PARTITION t1;
ALTER TABLE t ATTACH PARTITION t1 FOR VALUES IN (1);
SELECT count(*) FROM pg_partition_tree('t');
\timing off
DROP INDEX by_b;
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint;
