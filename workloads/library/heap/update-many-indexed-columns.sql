-- Updates one column of rows whose many indexed columns must be compared to allow a HOT update.
\set size 30
SELECT format('CREATE TABLE t (id int, n int, %s) WITH (fillfactor = 45)',
              string_agg(format('c%s text DEFAULT ''abc''', i), ', '))
FROM generate_series(1, :size) i \gexec
SELECT format('CREATE INDEX ON t (%s)', string_agg('c' || i, ', '))
FROM generate_series(1, :size) i GROUP BY i / 16 \gexec
INSERT INTO t (id, n) SELECT i, 0 FROM generate_series(1, 1000) i;
\timing on
UPDATE t SET n = n + 1;
\timing off
TRUNCATE t;
INSERT INTO t (id, n) SELECT i, 0 FROM generate_series(1, 1000) i;
