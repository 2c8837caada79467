-- name: experiment_names
SELECT name FROM experiment ORDER BY name;

-- name: find_experiment
SELECT id FROM experiment WHERE name = ?1;

-- name: add_experiment
INSERT INTO experiment (name) VALUES (?1);

-- name: find_revision
SELECT id FROM revision WHERE experiment_id = ?1 AND name = ?2;

-- name: revision_names
SELECT name FROM revision WHERE experiment_id = ?1 ORDER BY date DESC, id DESC;

-- name: revision_ids
SELECT id FROM revision WHERE experiment_id = ?1 ORDER BY date, id;

-- name: earlier_revision_ids
SELECT id FROM (SELECT e.id, e.date FROM revision e JOIN revision r USING (experiment_id)
                WHERE r.id = ?1 AND (e.date, e.id) < (r.date, r.id)
                ORDER BY e.date DESC, e.id DESC LIMIT ?2)
ORDER BY date, id;

-- name: newest_revision
SELECT id FROM revision WHERE experiment_id = ?1 ORDER BY date DESC, id DESC LIMIT 1;

-- A day also matches the moments in it.
-- name: revisions_dated
SELECT id FROM revision WHERE experiment_id = ?1 AND date BETWEEN ?2 AND ?2 || 'U'
ORDER BY date DESC, id DESC;

-- name: revision_as_of
SELECT name FROM revision WHERE experiment_id = ?1 AND (name = ?2 OR date <= ?3 || 'U')
ORDER BY name = ?2 DESC, date DESC, id DESC LIMIT 1;

-- name: revisions_with_source
SELECT revision.id FROM source JOIN revision ON revision.id = source.revision_id
WHERE source.hash = ?2 AND source.context = ?3 AND revision.experiment_id = ?1
ORDER BY revision.date DESC, revision.id DESC;

-- The author's title and description carry over from the newest revision.
-- name: add_revision
INSERT INTO revision (experiment_id, name, date, facts)
SELECT ?1, ?2, ?3, json_group_object(key, value)
FROM json_each((SELECT facts FROM revision WHERE experiment_id = ?1
                ORDER BY date DESC, id DESC LIMIT 1))
WHERE key IN ('title', 'description');

-- The shards of one revision start at different times, and are merged in any order.
-- name: update_revision
UPDATE revision SET facts = json_patch(facts, ?3),
    date = CASE WHEN json_extract(facts, '$.fingerprint') = json_extract(?3, '$.fingerprint')
                THEN min(date, coalesce(?2, date)) ELSE coalesce(?2, date) END
WHERE id = ?1;

-- name: read_revision
SELECT experiment.name, revision.name, revision.date, revision.facts, experiment.id
FROM revision JOIN experiment ON experiment.id = revision.experiment_id WHERE revision.id = ?1;

-- name: variant_commit
SELECT commit_id, facts FROM variant WHERE revision_id = ?1 AND name = ?2;

-- name: save_variant
INSERT INTO variant (revision_id, name, commit_id, facts) VALUES (?1, ?2, ?3, ?4)
ON CONFLICT (revision_id, name) DO UPDATE
SET commit_id = coalesce(excluded.commit_id, commit_id), facts = json_patch(facts, excluded.facts)
RETURNING id;

-- name: read_variants
SELECT id, name, commit_id, facts FROM variant WHERE revision_id = ?1 ORDER BY id;

-- name: rename_experiment
UPDATE experiment SET name = ?2 WHERE id = ?1;

-- CROSS JOIN fixes the order of the loops, so that each step has an index.
-- name: experiment_with_run
SELECT experiment.name FROM experiment
CROSS JOIN revision ON revision.experiment_id = experiment.id AND revision.name = ?1
CROSS JOIN variant ON variant.revision_id = revision.id
CROSS JOIN run ON run.variant_id = variant.id AND run.uuid = ?2
ORDER BY experiment.id LIMIT 1;
