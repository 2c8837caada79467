-- The prefix is given as a range, up to the last character of Unicode, so that the index is used.
-- name: runs_with_prefix
SELECT run.id FROM variant CROSS JOIN run ON run.variant_id = variant.id
WHERE variant.revision_id = ?1 AND run.uuid BETWEEN lower(?2) AND lower(?2) || char(0x10ffff)
LIMIT 2;

-- name: set_exclusion
UPDATE run SET exclusion = ?2 WHERE id = ?1;
