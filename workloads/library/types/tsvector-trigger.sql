-- Keeps a text search vector up to date with the built-in trigger.
\set size 500
CREATE TABLE t (title text, body text, words tsvector);
CREATE TRIGGER words BEFORE INSERT ON t FOR EACH ROW
    EXECUTE FUNCTION tsvector_update_trigger(words, 'pg_catalog.english', title, body);
\timing on
INSERT INTO t
SELECT 'Report ' || i, 'The bridges were closed for repairs'
FROM generate_series(1, :size) i;
\timing off
TRUNCATE t;
