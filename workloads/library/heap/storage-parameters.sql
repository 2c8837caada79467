-- Sets and resets the storage parameters of a table and its indexes, which are parsed each time.
\set size 10
CREATE TABLE t (a int, b text, list int[]);
CREATE INDEX t_a ON t (a);
CREATE INDEX t_list ON t USING gin (list);
\timing on
SELECT 'ALTER TABLE t SET (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.01,
                           vacuum_index_cleanup = off, toast.autovacuum_enabled = false)',
       'ALTER TABLE t ALTER a SET (n_distinct = -0.5)',
       'ALTER INDEX t_a SET (fillfactor = 80)',
       'ALTER INDEX t_list SET (fastupdate = off)',
       'ALTER TABLE t RESET (fillfactor, toast.autovacuum_enabled)'
FROM generate_series(1, :size) \gexec
\timing off
VACUUM pg_class, pg_attribute;
