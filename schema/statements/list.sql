-- A date followed by 'U' sorts after every moment in it.
-- A commit may be stored abbreviated and asked for in full.
-- ?6 is a JSON object with an array of the allowed values for each label.
-- ?7 is the same for settings, where an empty array allows any value.
-- name: list_revisions
SELECT experiment.name AS experiment, revision.name AS revision, revision.date,
    (SELECT group_concat(name, ', ')
     FROM (SELECT name FROM variant WHERE revision_id = revision.id ORDER BY id)) AS variants,
    count(DISTINCT run.label_set_id) AS cases, count(run.id) AS runs,
    count(run.failure) AS failed, count(coalesce(run.exclusion, run.instrument)) AS excluded
FROM revision
JOIN experiment ON experiment.id = revision.experiment_id
LEFT JOIN variant ON variant.revision_id = revision.id
LEFT JOIN run ON run.variant_id = variant.id
WHERE (?1 IS NULL OR experiment.name GLOB ?1 OR experiment.name = ?1)
  AND (?2 IS NULL OR revision.date || 'U' >= ?2)
  AND (?3 IS NULL OR revision.date <= ?3 || 'U')
  AND (coalesce(?4, ?5, ?6, ?7) IS NULL OR EXISTS (
    SELECT 1 FROM variant AS side CROSS JOIN run AS one ON one.variant_id = side.id
    WHERE side.revision_id = revision.id
      AND (?4 IS NULL OR instr(lower(side.commit_id), lower(?4)) = 1
           OR length(side.commit_id) >= 7 AND instr(lower(?4), lower(side.commit_id)) = 1)
      AND (?5 IS NULL OR one.machine_id = (SELECT id FROM machine WHERE name = ?5))
      AND (?7 IS NULL OR NOT EXISTS (
        SELECT 1 FROM json_each(?7) AS wanted WHERE NOT EXISTS (
          SELECT 1 FROM run_facts JOIN label_set AS known ON known.id = run_facts.label_set_id,
              json_each(known.labels) AS setting
          WHERE run_facts.run_id = one.id AND lower(setting.key) = lower(wanted.key)
            AND CASE json_array_length(wanted.value) WHEN 0 THEN kind = 'settings'
                ELSE kind IN ('settings', 'defaults') AND lower(setting.value) IN (
                  SELECT lower(value) FROM json_each(wanted.value)) END)))
      AND (?6 IS NULL OR one.label_set_id IN (
        SELECT id FROM label_set WHERE NOT EXISTS (
          SELECT 1 FROM json_each(?6) AS wanted WHERE NOT EXISTS (
            SELECT 1 FROM json_each(label_set.labels) AS label, json_each(wanted.value) AS allowed
            WHERE label.key = wanted.key AND label.value = allowed.value)))
        OR EXISTS (
          SELECT 1 FROM part JOIN label_set AS own ON own.id = part.label_set_id
          JOIN label_set AS whole ON whole.id = one.label_set_id
          WHERE part.run_id = one.id AND NOT EXISTS (
            SELECT 1 FROM json_each(?6) AS wanted WHERE NOT EXISTS (
              SELECT 1 FROM json_each(json_patch(whole.labels, own.labels)) AS label,
                  json_each(wanted.value) AS allowed
              WHERE label.key = wanted.key AND label.value = allowed.value))))))
GROUP BY revision.id
ORDER BY experiment.name, revision.date, revision.id;
