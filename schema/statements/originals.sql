-- name: machine_facts
SELECT facts FROM machine WHERE name = ?1;

-- name: any_abridged_source
SELECT id FROM source WHERE revision_id = ?1 AND instr(context, ?2) LIMIT 1;

-- name: is_from_abridged_source
SELECT min(instr(context, ?2)) FROM origin JOIN source ON source.id = origin.source_id
WHERE run_id = ?1;

-- name: delete_superseded_run
DELETE FROM run WHERE id = ?1 RETURNING exclusion, machine_id;

-- Keeps the exclusion and the machine that were given to the copy, where the original has none.
-- name: inherit_from_superseded_run
UPDATE run SET exclusion = coalesce(exclusion, ?2), machine_id = coalesce(machine_id, ?3)
WHERE id = ?1;

-- name: sweep_abridged_sources
DELETE FROM source
WHERE instr(context, ?1) AND NOT EXISTS (SELECT 1 FROM origin WHERE source_id = source.id);
