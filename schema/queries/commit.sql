-- summary: every figure measured at a commit
-- set: commit
SELECT experiment, revision, variant, commit_id, machine, labels, run_id,
    status, node, metric, unit, value
FROM results
-- A commit may be stored abbreviated and asked for in full.
WHERE :commit != '' AND (instr(lower(commit_id), lower(:commit)) = 1
    OR length(commit_id) >= 7 AND instr(lower(:commit), lower(commit_id)) = 1)
ORDER BY experiment, date, revision, variant, machine, labels, node, metric, round, source, line;
