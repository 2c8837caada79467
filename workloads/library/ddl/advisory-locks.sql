-- Takes many advisory locks, and releases them singly and at commit.
\set size 3000
\timing on
SELECT count(pg_advisory_xact_lock(i)), count(pg_try_advisory_lock(1, i)),
       count(pg_advisory_unlock(1, i))
FROM generate_series(1, :size) i;
