-- Statements that src/store runs by name.

-- name: identify
SELECT (SELECT application_id FROM pragma_application_id),
    (SELECT user_version FROM pragma_user_version),
    (SELECT count(*) FROM sqlite_master);

-- name: begin_reading
BEGIN;

-- name: begin_writing
BEGIN IMMEDIATE;

-- name: commit
COMMIT;

-- name: check_pages
PRAGMA quick_check(1);

-- name: count_broken_references
SELECT count(*) FROM pragma_foreign_key_check;
