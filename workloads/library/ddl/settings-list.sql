-- Lists all settings.
\set size 6
\timing on
SELECT count(*) > 0 FROM (SELECT pg_show_all_settings() FROM generate_series(1, :size) i) s;
