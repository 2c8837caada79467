-- Reads the last of several columns that have a fixed width and are not null.
\set size 32
SELECT format('CREATE TABLE t (%s, last int NOT NULL)',
              string_agg(format('c%s %s NOT NULL DEFAULT 0', i,
                                (ARRAY['int', 'bigint', 'smallint'])[1 + i % 3]), ', '))
FROM generate_series(1, :size) i \gexec
INSERT INTO t (last) SELECT generate_series(1, 4000);
VACUUM t;
\timing on
SELECT sum((SELECT sum(last) + k FROM t)) FROM generate_series(1, 10) k;
\timing off
