-- summary: the largest losses between medians; not verdicts
-- set: experiment=*
-- set: revision=
-- set: limit=20
-- note: This ranks changes of medians, in percent, and any of them may be noise.
-- note: Verdicts come from "pgverdict compare".
WITH chosen AS (
    SELECT revision.id, experiment_id, experiment.name AS experiment, revision.name AS revision,
        -- The baseline, as in compare: declared, named like a baseline, or else the first variant.
        (SELECT variant.id FROM variant JOIN revision AS own ON own.id = variant.revision_id
         WHERE own.id = revision.id AND EXISTS (SELECT 1 FROM run WHERE variant_id = variant.id)
         ORDER BY variant.name IS json_extract(own.facts, '$.baseline') DESC,
             lower(variant.name) IN ('head', 'pghead', 'master', 'main', 'base', 'baseline',
                                     'before', 'old', 'unpatched') DESC,
             variant.id
         LIMIT 1) AS baseline_id
    FROM experiment JOIN revision ON revision.experiment_id = experiment.id
    WHERE (experiment.name GLOB :experiment OR experiment.name = :experiment)
      AND CASE :revision
          WHEN '' THEN revision.id = (SELECT id FROM revision WHERE experiment_id = experiment.id
                                      ORDER BY date DESC, id DESC LIMIT 1)
          ELSE revision.name GLOB :revision OR revision.name = :revision END
      -- Skips revisions with the fact "by", whose sides are labels and not variants.
      AND json_extract(revision.facts, '$.by') IS NULL
), judged AS (
    SELECT chosen.id, metric_id
    FROM chosen
    CROSS JOIN revision ON revision.id = chosen.id
    CROSS JOIN experiment_metric ON experiment_metric.experiment_id = chosen.experiment_id
    CROSS JOIN metric ON metric.id = metric_id
    WHERE judges_by(revision.facts, metric.name, is_primary)
), sides AS (
    SELECT chosen.id AS revision_id, experiment, revision, variant.name AS variant,
        variant.id = baseline_id AS is_baseline, label_set_id, own_labels_id, machine_id, node,
        figure.metric_id, better, median(value) AS median, count(*) AS runs
    FROM chosen
    CROSS JOIN variant ON variant.revision_id = chosen.id
    CROSS JOIN run ON run.variant_id = variant.id
    CROSS JOIN figure ON figure.run_id = run.id
    CROSS JOIN experiment_metric ON experiment_metric.experiment_id = chosen.experiment_id
        AND experiment_metric.metric_id = figure.metric_id
    WHERE failure IS NULL AND exclusion IS NULL AND instrument IS NULL
      AND (chosen.id, +figure.metric_id) IN judged AND better IN ('higher', 'lower')
      AND (variant.id = baseline_id OR json_extract(variant.facts, '$.control_of') IS NULL)
    GROUP BY variant.id, label_set_id, own_labels_id, machine_id, node, figure.metric_id
), pairs AS (
    SELECT *, max(variant) FILTER (WHERE is_baseline) OVER subject AS baseline,
        max(median) FILTER (WHERE is_baseline) OVER subject AS baseline_median,
        max(runs) FILTER (WHERE is_baseline) OVER subject AS baseline_runs
    FROM sides
    WINDOW subject AS (PARTITION BY revision_id, label_set_id, own_labels_id, machine_id, node,
                                    metric_id)
), changes AS (
    SELECT *, 100 * (median - baseline_median) / abs(baseline_median) AS change FROM pairs
)
SELECT round(change, 2) AS change, experiment, revision, variant, baseline,
    machine.name AS machine, json_patch(label_set.labels, coalesce(own.labels, '{}')) AS labels,
    node, metric.name AS metric, min(runs, baseline_runs) AS runs
FROM changes
JOIN label_set ON label_set.id = label_set_id
LEFT JOIN label_set AS own ON own.id = own_labels_id
JOIN metric ON metric.id = metric_id
LEFT JOIN machine ON machine.id = machine_id
WHERE CASE better WHEN 'higher' THEN changes.change < 0 ELSE changes.change > 0 END
ORDER BY abs(changes.change) DESC, experiment, revision, variant, machine, labels, node, metric
LIMIT :limit;
