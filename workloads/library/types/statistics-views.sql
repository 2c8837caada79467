-- Reads the statistics views of tables, indexes, the database and sessions.
\set size 20
SELECT format('CREATE TABLE t%s (a int PRIMARY KEY)', i) FROM generate_series(1, :size) i \gexec
\timing on
SELECT count(s) FROM pg_stat_all_tables s WHERE schemaname = current_schema;
SELECT count(s) FROM pg_stat_all_indexes s WHERE schemaname = current_schema;
SELECT count(s) FROM pg_statio_all_indexes s WHERE schemaname = current_schema;
SELECT count(s) FROM pg_stat_xact_all_tables s WHERE schemaname = current_schema;
SELECT count(s) > 0 FROM pg_stat_database s;
SELECT count(s) > 0 FROM pg_stat_database_conflicts s;
SELECT count(s) > 0 FROM pg_stat_activity s;
