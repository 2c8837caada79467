-- summary: where the machine time went
-- set: experiment=*
-- note: Only runs that pgverdict executed are timed. Lost hours went to failed and excluded runs.
SELECT machine, experiment, count(*) AS runs, count(seconds) AS timed_runs,
    round(sum(seconds) / 3600, 3) AS hours,
    round(sum(seconds * (status != 'ok')) / 3600, 3) AS lost_hours,
    round(100 * sum(seconds) / sum(sum(seconds)) OVER (), 1) AS percent
FROM runs
WHERE experiment GLOB :experiment OR experiment = :experiment
GROUP BY machine, experiment
ORDER BY sum(seconds) DESC, machine, experiment;
