-- Lists the locks of a session that holds many.
\set size 200
SELECT count(pg_advisory_lock(i)) FROM generate_series(1, :size) i;
\timing on
SELECT count(*) > 0 FROM (SELECT pg_lock_status() FROM generate_series(1, 10) i) s;
SELECT pg_blocking_pids(pg_backend_pid());
