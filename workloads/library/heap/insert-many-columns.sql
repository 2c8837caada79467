-- Forms and inserts rows of many columns of mixed widths, some of them null.
\set size 200
SELECT format('CREATE TABLE t (id int, %s)',
              string_agg(format('c%s %s', i, (ARRAY['int DEFAULT 1', 'text DEFAULT ''abc''',
                                                    'bigint DEFAULT 2', 'date'])[1 + i % 4]), ', '))
FROM generate_series(1, least(:size, 1000)) i \gexec
\timing on
INSERT INTO t (id) SELECT generate_series(1, 1500);
\timing off
TRUNCATE t;
