-- Reads the last of many columns, behind nulls and values of variable length.
\set size 100
SELECT format('CREATE TABLE t AS SELECT %s, g AS last FROM generate_series(1, 1500) g',
              string_agg(format('%s AS c%s', (ARRAY['g', 'NULL::int', '''ab''::text',
                                                    '1::smallint'])[1 + i % 4], i), ', '))
FROM generate_series(1, least(:size, 1500)) i \gexec
ALTER TABLE t ADD added int DEFAULT 1;
\timing on
SELECT sum((SELECT sum(last + added) + k FROM t)) FROM generate_series(1, 6) k;
\timing off
