-- Grants and revokes privileges on many tables.
\set size 80
SELECT format('CREATE TABLE t%s (a int, b int)', i) FROM generate_series(1, :size) i \gexec
SELECT string_agg('t' || i, ', ') AS tables FROM generate_series(1, :size) i \gset
\timing on
GRANT SELECT, INSERT, UPDATE (b) ON :tables TO pg_monitor, pg_signal_backend WITH GRANT OPTION;
REVOKE ALL ON :tables FROM pg_monitor, pg_signal_backend CASCADE;
\timing off
VACUUM pg_class, pg_attribute, pg_shdepend;
