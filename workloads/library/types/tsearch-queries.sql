-- Turns what users type into text search queries.
\set size 300
CREATE TABLE t AS
SELECT 'running the races' || i || ' "narrow old bridge" or tunnel -closed' AS s,
       'fast & (the | cars' || i || ':*) & !slow <-> a' AS q
FROM generate_series(1, :size) i;
\timing on
SELECT count(plainto_tsquery('english', s)), count(phraseto_tsquery('english', s)),
       count(websearch_to_tsquery('english', s)), count(to_tsquery('english', q))
FROM t;
