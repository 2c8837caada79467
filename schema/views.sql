-- The public interface, made again after every migration. Never remove or reorder a column.

DROP VIEW IF EXISTS runs;
CREATE VIEW runs AS
SELECT experiment.name AS experiment, revision.name AS revision, revision.date,
    variant.name AS variant, variant.commit_id, machine.name AS machine, label_set.labels,
    run.uuid AS run_id, run.round,
    CASE WHEN run.exclusion IS NOT NULL OR run.instrument IS NOT NULL THEN 'excluded'
         WHEN run.failure IS NOT NULL THEN 'failed'
         ELSE 'ok' END AS status,
    coalesce(run.exclusion,
             CASE run.instrument WHEN 'perf' THEN 'profiled' ELSE run.instrument END,
             run.failure) AS reason,
    run.started, run.seconds, run.build_id, build.flavour, build.layout, run.setup_id,
    run.instrument
FROM run
JOIN variant ON variant.id = run.variant_id
JOIN revision ON revision.id = variant.revision_id
JOIN experiment ON experiment.id = revision.experiment_id
JOIN label_set ON label_set.id = run.label_set_id
LEFT JOIN build ON build.id = run.build_id
LEFT JOIN machine ON machine.id = run.machine_id;

DROP VIEW IF EXISTS results;
CREATE VIEW results AS
SELECT experiment.name AS experiment, revision.name AS revision, revision.date,
    variant.name AS variant, variant.commit_id, machine.name AS machine,
    CASE figure.own_labels_id WHEN 0 THEN label_set.labels
         ELSE json_patch(label_set.labels, (SELECT own.labels FROM label_set AS own
                                            WHERE own.id = figure.own_labels_id)) END AS labels,
    run.uuid AS run_id, run.round,
    CASE WHEN run.exclusion IS NOT NULL OR run.instrument IS NOT NULL THEN 'excluded'
         WHEN run.failure IS NOT NULL THEN 'failed'
         ELSE 'ok' END AS status,
    figure.node, metric.name AS metric, metric.unit,
    coalesce(experiment_metric.better, 'neither') AS better, figure.value,
    coalesce(figure.cited_source, source.name) AS source, figure.line
FROM run
JOIN variant ON variant.id = run.variant_id
JOIN revision ON revision.id = variant.revision_id
JOIN experiment ON experiment.id = revision.experiment_id
JOIN label_set ON label_set.id = run.label_set_id
JOIN figure ON figure.run_id = run.id
JOIN metric ON metric.id = figure.metric_id
LEFT JOIN source ON source.id = figure.source_id
LEFT JOIN experiment_metric
    ON experiment_metric.experiment_id = experiment.id AND experiment_metric.metric_id = metric.id
LEFT JOIN machine ON machine.id = run.machine_id;

DROP VIEW IF EXISTS series;
CREATE VIEW series AS
SELECT experiment.name AS experiment, revision.name AS revision, variant.name AS variant,
    label_set.labels, run.uuid AS run_id, run_series.node, metric.name AS metric, point.seconds,
    point.value
FROM run
JOIN variant ON variant.id = run.variant_id
JOIN revision ON revision.id = variant.revision_id
JOIN experiment ON experiment.id = revision.experiment_id
JOIN label_set ON label_set.id = run.label_set_id
JOIN run_series ON run_series.run_id = run.id
JOIN metric ON metric.id = run_series.metric_id
JOIN point ON point.series_id = run_series.id;

-- Most runs share their settings, so each set is taken apart once for a variant's node.
DROP VIEW IF EXISTS settings;
CREATE VIEW settings AS
SELECT DISTINCT used.experiment, used.revision, used.variant, used.node,
    setting.key AS name, setting.value
FROM (SELECT DISTINCT experiment.name AS experiment, revision.name AS revision,
          variant.name AS variant, run_facts.node, run_facts.label_set_id
      FROM run_facts
      JOIN run ON run.id = run_facts.run_id
      JOIN variant ON variant.id = run.variant_id
      JOIN revision ON revision.id = variant.revision_id
      JOIN experiment ON experiment.id = revision.experiment_id
      WHERE run_facts.kind IN ('settings', 'defaults')) AS used
JOIN label_set ON label_set.id = used.label_set_id
JOIN json_each(label_set.labels) AS setting;

-- SQLite has no median(). The window names the experiment and the revision, so that a condition on
-- them is applied before the figures are sorted.
DROP VIEW IF EXISTS medians;
CREATE VIEW medians AS
SELECT experiment, revision, date, variant, commit_id, machine.name AS machine,
    CASE own_labels_id WHEN 0 THEN label_set.labels
         ELSE json_patch(label_set.labels, (SELECT own.labels FROM label_set AS own
                                            WHERE own.id = own_labels_id)) END AS labels,
    node, metric.name AS metric, metric.unit,
    coalesce(experiment_metric.better, 'neither') AS better, runs,
    CASE runs % 2 WHEN 1 THEN value ELSE (value + next_value) / 2 END AS median, instrument
FROM (SELECT experiment.name AS experiment, revision.name AS revision, revision.date,
          variant.name AS variant, variant.commit_id, revision.experiment_id, run.variant_id,
          run.machine_id, run.label_set_id, run.instrument, figure.own_labels_id, figure.node,
          figure.metric_id, figure.value,
          row_number() OVER side AS place, count(*) OVER side AS runs,
          lead(figure.value) OVER side AS next_value
      FROM run
      JOIN variant ON variant.id = run.variant_id
      JOIN revision ON revision.id = variant.revision_id
      JOIN experiment ON experiment.id = revision.experiment_id
      JOIN figure ON figure.run_id = run.id
      WHERE run.failure IS NULL AND run.exclusion IS NULL
        -- Of a run under an instrument, only counts of instructions stand.
        AND (run.instrument IS NULL
             OR run.instrument IN ('valgrind', 'cpu-counter')
                AND figure.metric_id IN (SELECT id FROM metric WHERE name = 'instructions'))
        -- A round that was run again counts once, as it does for a verdict.
        AND (run.sequence IS NULL OR run.round IS NULL OR run.session IS NULL OR NOT EXISTS (
            SELECT 1 FROM run AS again
            WHERE again.label_set_id = run.label_set_id AND again.variant_id = run.variant_id
              AND again.round = run.round AND again.machine_id IS run.machine_id
              AND again.sequence > run.sequence AND again.session IS NOT NULL
              AND coalesce(again.failure, again.exclusion, again.instrument) IS NULL))
      WINDOW side AS (PARTITION BY experiment.name, revision.name, run.variant_id, run.machine_id,
                          run.label_set_id, run.instrument, figure.own_labels_id, figure.node,
                          figure.metric_id
                      ORDER BY figure.value
                      ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) AS ranked
JOIN label_set ON label_set.id = ranked.label_set_id
JOIN metric ON metric.id = ranked.metric_id
LEFT JOIN experiment_metric ON experiment_metric.experiment_id = ranked.experiment_id
    AND experiment_metric.metric_id = ranked.metric_id
LEFT JOIN machine ON machine.id = ranked.machine_id
WHERE place = (runs + 1) / 2;
