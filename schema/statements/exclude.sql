-- name: runs_with_prefix
SELECT run.id FROM run JOIN variant ON variant.id = run.variant_id
WHERE variant.revision_id = ?1 AND substr(run.uuid, 1, length(?2)) = lower(?2)
LIMIT 2;

-- name: set_exclusion
UPDATE run SET exclusion = ?2 WHERE id = ?1;
