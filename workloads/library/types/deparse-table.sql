-- Prints the indexes, constraints, defaults, trigger and partitioning of a table.
-- requires: 14
\set size 30
CREATE TABLE t (id serial PRIMARY KEY, name text DEFAULT 'none' CHECK (length(name) < 99),
                parent int REFERENCES t ON DELETE CASCADE DEFERRABLE, span int4range,
                UNIQUE (name, parent), EXCLUDE USING gist (span WITH &&));
CREATE INDEX ON t (lower(name) text_pattern_ops DESC) INCLUDE (id) WITH (fillfactor = 80)
WHERE id > 0;
CREATE STATISTICS s (ndistinct) ON name, (id + parent) FROM t;
CREATE TRIGGER g BEFORE UPDATE OF name ON t FOR EACH ROW WHEN (old.name <> new.name)
    EXECUTE FUNCTION suppress_redundant_updates_trigger('argument');
CREATE TABLE p (a int, b text) PARTITION BY RANGE (a, lower(b));
CREATE TABLE p1 PARTITION OF p FOR VALUES FROM (1, 'a') TO (9, MAXVALUE);
CREATE TABLE rounds AS SELECT i FROM generate_series(1, :size) i;
\timing on
SELECT count(pg_get_indexdef(indexrelid)) FROM pg_index, rounds WHERE indrelid = 't'::regclass;
SELECT count(pg_get_constraintdef(oid))
FROM pg_constraint, rounds
WHERE conrelid = 't'::regclass AND contype <> 'n';
SELECT count(pg_get_expr(adbin, adrelid)), count(pg_get_serial_sequence('t', 'id'))
FROM pg_attrdef, rounds
WHERE adrelid = 't'::regclass;
SELECT count(pg_get_triggerdef(oid))
FROM pg_trigger, rounds
WHERE tgrelid = 't'::regclass AND tgname = 'g';
SELECT count(pg_get_statisticsobjdef(oid))
FROM pg_statistic_ext, rounds
WHERE stxrelid = 't'::regclass;
SELECT count(pg_get_partkeydef('p'::regclass)), count(pg_get_expr(relpartbound, oid)),
       count(pg_get_partition_constraintdef(oid))
FROM pg_class, rounds
WHERE oid = 'p1'::regclass;
