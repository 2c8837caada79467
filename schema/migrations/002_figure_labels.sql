-- A figure may have labels of its own, such as the query that it times.

-- What a run says of each such figure, whether or not it got a value.
CREATE TABLE part (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    node TEXT NOT NULL,
    metric_id INTEGER NOT NULL REFERENCES metric,
    label_set_id INTEGER NOT NULL REFERENCES label_set,
    facts_id INTEGER NOT NULL REFERENCES label_set,
    PRIMARY KEY (run_id, node, metric_id, label_set_id)
) WITHOUT ROWID;
CREATE INDEX part_by_label_set ON part (label_set_id);
CREATE INDEX part_by_facts ON part (facts_id);

CREATE TABLE new_figure (
    run_id INTEGER NOT NULL,
    node TEXT NOT NULL,
    metric_id INTEGER NOT NULL REFERENCES metric,
    own_labels_id INTEGER NOT NULL DEFAULT 0, -- its part's label_set_id; a key cannot be NULL
    value REAL NOT NULL,
    source_id INTEGER NOT NULL,
    cited_source TEXT, -- where the source says that it has the figure from
    line INTEGER,
    PRIMARY KEY (run_id, node, metric_id, own_labels_id),
    FOREIGN KEY (run_id, source_id) REFERENCES origin ON DELETE CASCADE
) WITHOUT ROWID;

INSERT INTO new_figure (run_id, node, metric_id, value, source_id, cited_source, line)
SELECT run_id, node, metric_id, value, source_id, cited_source, line FROM figure;

DROP TABLE figure;

-- Otherwise the views, and any of the user's own, would be checked while they lack the table.
PRAGMA legacy_alter_table = ON;
ALTER TABLE new_figure RENAME TO figure;
PRAGMA legacy_alter_table = OFF;
