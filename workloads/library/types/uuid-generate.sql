-- Generates random and time-ordered UUIDs, and reads their fields.
-- requires: 18
\set size 1000
\timing on
SELECT count(uuid_extract_version(gen_random_uuid())), count(uuid_extract_timestamp(uuidv7()))
FROM generate_series(1, :size) i;
