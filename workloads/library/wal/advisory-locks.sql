-- Takes many locks in one transaction, each of them twice, and releases them as it ends.
\set size 3000
\timing on
SELECT count(pg_advisory_xact_lock(i / 2)) FROM generate_series(1, 2 * :size) i;
\timing off
