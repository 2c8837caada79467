-- These load a revision. Each uses an index, so that the size of the database does not matter.

-- name: read_metrics
SELECT metric.id, metric.name, metric.unit, better, is_primary
FROM experiment_metric JOIN metric ON metric.id = metric_id WHERE experiment_id = ?1;

-- name: read_sources
SELECT id, name, format, context, size, hash, opening_hash FROM source WHERE revision_id = ?1
ORDER BY id;

-- name: read_content
SELECT packed FROM content WHERE hash = ?1;

-- name: read_label_set
SELECT labels FROM label_set WHERE id = ?1;

-- name: read_machine
SELECT name, facts FROM machine WHERE id = ?1;

-- name: read_build
SELECT commit_id, patches, recipe, flavour, layout, binary_hash FROM build WHERE id = ?1;

-- name: read_run_ids
SELECT run.id FROM variant CROSS JOIN run ON run.variant_id = variant.id WHERE revision_id = ?1;

-- The next eight are for a page: the runs whose ids go from ?1 to ?2.

-- name: any_facts_or_parts
SELECT EXISTS (SELECT 1 FROM run_facts WHERE run_id BETWEEN ?1 AND ?2)
    OR EXISTS (SELECT 1 FROM part WHERE run_id BETWEEN ?1 AND ?2);

-- name: read_machine_ids
SELECT machine_id FROM run NOT INDEXED WHERE id BETWEEN ?1 AND ?2 AND machine_id IS NOT NULL;

-- name: read_runs
SELECT id, variant_id, label_set_id, machine_id, number, round, uuid, session, sequence,
    started, seconds, failure, exclusion, note, setup_id, instrument, build_id
FROM run WHERE id BETWEEN ?1 AND ?2 ORDER BY id;

-- name: read_origins
SELECT run_id, source_id, line FROM origin WHERE run_id BETWEEN ?1 AND ?2;

-- name: read_figures
SELECT run_id, metric_id, node, source_id, value, line, cited_source, own_labels_id
FROM figure WHERE run_id BETWEEN ?1 AND ?2;

-- name: read_parts
SELECT run_id, metric_id, node, label_set_id, facts_id FROM part WHERE run_id BETWEEN ?1 AND ?2;

-- name: read_run_facts
SELECT run_id, node, kind, label_set_id FROM run_facts WHERE run_id BETWEEN ?1 AND ?2;

-- name: read_series
SELECT run_id, metric_id, node, source_id, id FROM run_series WHERE run_id BETWEEN ?1 AND ?2;

-- name: read_points
SELECT seconds, value FROM point WHERE series_id = ?1 ORDER BY seconds;
