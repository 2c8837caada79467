-- name: save_machine
INSERT INTO machine (name, facts) VALUES (?1, ?2)
ON CONFLICT (name) DO UPDATE SET facts = json_patch(facts, excluded.facts)
RETURNING id;

-- name: find_label_set
SELECT id FROM label_set WHERE labels = ?1;

-- name: add_label_set
INSERT INTO label_set (labels) VALUES (?1);

-- name: find_build
SELECT id FROM build
WHERE commit_id IS ?1 AND patches IS ?2 AND recipe IS ?3 AND flavour = ?4 AND layout = ?5
    AND binary_hash IS ?6;

-- name: add_build
INSERT INTO build (commit_id, patches, recipe, flavour, layout, binary_hash)
VALUES (?1, ?2, ?3, ?4, ?5, ?6)
RETURNING id;

-- name: find_metric
SELECT id FROM metric WHERE name = ?1 AND unit = ?2;

-- The units in which a revision has a metric, if any experiment has it in one other than ?3.
-- name: units_in_revision
SELECT unit FROM metric
WHERE name = ?2 AND EXISTS (SELECT 1 FROM metric WHERE name = ?2 AND unit <> ?3)
    AND EXISTS (SELECT 1 FROM variant CROSS JOIN run ON run.variant_id = variant.id
                CROSS JOIN figure ON figure.run_id = run.id
                WHERE revision_id = ?1 AND metric_id = metric.id)
ORDER BY unit = ?3 DESC, id;

-- name: add_metric
INSERT INTO metric (name, unit) VALUES (?1, ?2);

-- name: save_experiment_metric
INSERT INTO experiment_metric (experiment_id, metric_id, better, is_primary) VALUES (?1, ?2, ?3, ?4)
ON CONFLICT (experiment_id, metric_id) DO UPDATE
SET better = coalesce(excluded.better, better), is_primary = max(is_primary, excluded.is_primary);

-- name: sources_in_context
SELECT id, name, size, hash, opening_hash FROM source WHERE revision_id = ?1 AND context = ?2
ORDER BY id DESC;

-- name: find_source
SELECT id FROM source WHERE revision_id = ?1 AND context = ?2 AND name = ?3 AND +hash = ?4;

-- A source that is still being read gets its hashes from update_source, in the same transaction.
-- name: add_source
INSERT INTO source (revision_id, name, context, format, size, hash, opening_hash)
VALUES (?1, ?2, ?3, ?4, ?5, coalesce(?6, ''), coalesce(?7, ''));

-- name: update_source
UPDATE source SET format = ?2, size = ?3, hash = ?4, opening_hash = ?5 WHERE id = ?1;

-- name: delete_source
DELETE FROM source WHERE id = ?1;

-- name: add_content
INSERT OR IGNORE INTO content (hash, packed) VALUES (?1, ?2);

-- name: delete_unused_content
DELETE FROM content WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM source WHERE hash = ?1);

-- name: delete_runs_only_in_source
DELETE FROM run
WHERE id IN (SELECT run_id FROM origin WHERE source_id = ?1)
  AND NOT EXISTS (SELECT 1 FROM origin WHERE run_id = run.id AND source_id != ?1);

-- name: find_run
SELECT id FROM run WHERE variant_id = ?1 AND uuid = ?2;

-- name: find_signed_run
SELECT id FROM run WHERE signature = ?2 AND +variant_id = ?1;

-- A run that a path pattern numbered, and that has nothing yet from the node ?7.
-- name: find_run_to_join
SELECT id FROM run
WHERE variant_id = ?1 AND label_set_id = ?2 AND machine_id IS ?3 AND number IS nullif(?4, 0)
  AND round IS nullif(?5, 0) AND session = ?6
  AND NOT EXISTS (SELECT 1 FROM figure WHERE run_id = run.id AND node = ?7);

-- name: any_source
SELECT id FROM source WHERE revision_id = ?1 LIMIT 1;

-- name: sources_named_and_hashed
SELECT id FROM source WHERE hash = ?2 AND revision_id = ?1 AND name = ?3 AND context != ?4;

-- name: runs_at_line
SELECT run.id FROM origin JOIN run ON run.id = origin.run_id
WHERE origin.source_id = ?1 AND origin.line = ?2 AND run.variant_id = ?3
  AND (?4 IS NULL OR run.label_set_id = ?4 AND run.machine_id IS ?5)
ORDER BY run.id;

-- name: line_of_run
SELECT line FROM origin WHERE run_id = ?1 AND source_id = ?2;

-- name: figures_in_source
SELECT metric_id, node, value, own_labels_id FROM figure WHERE run_id = ?1 AND source_id = ?2;

-- name: any_job
SELECT job.id FROM variant CROSS JOIN job ON job.variant_id = variant.id WHERE revision_id = ?1
LIMIT 1;

-- name: find_job_of_run
SELECT id FROM job WHERE variant_id = ?1 AND label_set_id = ?2;

-- name: last_run_id
SELECT max(id) FROM run;

-- Under OR FAIL, SQLite need not prepare to undo one statement; any error undoes the whole save.
-- name: add_run
INSERT OR FAIL INTO run (id, variant_id, uuid, label_set_id, machine_id, number, round, session,
    sequence, started, seconds, failure, exclusion, note, signature, job_id, build_id, setup_id,
    instrument)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- The stored failure is kept if it may have come from a source that is not being read again.
-- name: refresh_run
UPDATE run SET label_set_id = ?2, session = ?3, note = ?5, signature = ?7,
    failure = CASE WHEN (SELECT count(*) FROM origin WHERE run_id = ?1) > ?6
                   THEN coalesce(failure, ?4) ELSE ?4 END
WHERE id = ?1;

-- name: carry_exclusion
UPDATE run SET exclusion = coalesce(exclusion, ?2) WHERE id = ?1;

-- name: add_origin
INSERT OR FAIL INTO origin (run_id, source_id, line) VALUES (?, ?, ?);

-- name: delete_origin
DELETE FROM origin WHERE run_id = ?1 AND source_id = ?2;

-- name: add_figure
INSERT OR FAIL INTO figure (run_id, node, metric_id, value, source_id, cited_source, line,
    own_labels_id)
VALUES (?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (run_id, node, metric_id, own_labels_id) DO UPDATE
SET value = excluded.value, source_id = excluded.source_id, cited_source = excluded.cited_source,
    line = excluded.line;

-- name: save_part
INSERT OR REPLACE INTO part (run_id, node, metric_id, label_set_id, facts_id)
VALUES (?1, ?2, ?3, ?4, ?5);

-- name: delete_series
DELETE FROM run_series WHERE run_id = ?1 AND node = ?2 AND metric_id = ?3;

-- name: add_series
INSERT INTO run_series (run_id, node, metric_id, source_id) VALUES (?1, ?2, ?3, ?4);

-- name: add_point
INSERT OR IGNORE INTO point (series_id, seconds, value) VALUES (?1, ?2, ?3);

-- name: save_run_facts
INSERT OR REPLACE INTO run_facts (run_id, node, kind, label_set_id) VALUES (?1, ?2, ?3, ?4);

-- name: earlier_runs_without_machine
SELECT id FROM run WHERE variant_id = ?1 AND label_set_id = ?2 AND id < ?3 AND machine_id IS NULL;

-- name: note_runs_without_machine
UPDATE run SET note = coalesce(note || ' ', '') || ?5
WHERE variant_id = ?1 AND label_set_id = ?2 AND id BETWEEN ?3 AND ?4 AND machine_id IS NULL
  AND NOT instr(coalesce(note, ''), ?5);
