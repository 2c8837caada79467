-- summary: how much repeated runs vary, by machine
-- set: experiment=*
-- note: Noise is the standard deviation of a set of repeated runs, in percent of their mean.
WITH judged AS (
    SELECT revision.id, metric_id
    FROM experiment
    CROSS JOIN revision ON revision.experiment_id = experiment.id
    CROSS JOIN experiment_metric ON experiment_metric.experiment_id = experiment.id
    CROSS JOIN metric ON metric.id = metric_id
    WHERE (experiment.name GLOB :experiment OR experiment.name = :experiment)
      AND judges_by(revision.facts, metric.name, is_primary)
), sets AS (
    SELECT machine_id, figure.metric_id, count(*) AS runs,
        100 * stddev(value) / abs(avg(value)) AS noise
    FROM experiment
    CROSS JOIN revision ON revision.experiment_id = experiment.id
    CROSS JOIN variant ON variant.revision_id = revision.id
    CROSS JOIN run ON run.variant_id = variant.id
    CROSS JOIN figure ON figure.run_id = run.id
    WHERE (experiment.name GLOB :experiment OR experiment.name = :experiment)
      AND failure IS NULL AND exclusion IS NULL AND instrument IS NULL
      AND (+revision.id, +figure.metric_id) IN judged
    GROUP BY variant.id, label_set_id, own_labels_id, machine_id, node, figure.metric_id
)
SELECT machine.name AS machine, metric.name AS metric, count(*) AS sets, sum(runs) AS runs,
    round(median(noise), 2) AS median_noise, round(max(noise), 2) AS worst_noise
FROM sets
JOIN metric ON metric.id = metric_id
LEFT JOIN machine ON machine.id = machine_id
WHERE noise IS NOT NULL
GROUP BY machine.name, metric.name
ORDER BY metric.name, median_noise DESC, machine.name;
