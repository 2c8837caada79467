-- The first column names the pool: the runs that would be compared as one side of one case.
-- name: runs_by_headings
SELECT DISTINCT printf('%d %d %d', run.variant_id, run.label_set_id, run.machine_id),
    own.id, titles.id, own.labels, titles.labels
FROM variant CROSS JOIN run ON run.variant_id = variant.id
CROSS JOIN run_facts ON run_facts.run_id = run.id AND node = '' AND kind = ?2
CROSS JOIN label_set AS own ON own.id = run.label_set_id
CROSS JOIN label_set AS titles ON titles.id = run_facts.label_set_id
WHERE revision_id = ?1;

-- name: relabel_runs_under_headings
UPDATE run SET label_set_id = ?5
WHERE label_set_id = ?3 AND variant_id IN (SELECT id FROM variant WHERE revision_id = ?1)
  AND EXISTS (SELECT 1 FROM run_facts
              WHERE run_id = run.id AND node = '' AND kind = ?2 AND label_set_id = ?4);
