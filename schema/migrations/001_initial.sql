-- Facts only: verdicts are computed when asked for. The public views are in ../views.sql.

CREATE TABLE experiment (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

-- Every `facts` column is a JSON object of strings.
CREATE TABLE revision (
    id INTEGER PRIMARY KEY,
    experiment_id INTEGER NOT NULL REFERENCES experiment ON DELETE CASCADE,
    name TEXT NOT NULL,
    date TEXT NOT NULL, -- ISO 8601 in UTC: a day, or a moment
    facts TEXT NOT NULL DEFAULT '{}',
    UNIQUE (experiment_id, name)
);
CREATE INDEX revision_by_date ON revision (experiment_id, date);

CREATE TABLE variant (
    id INTEGER PRIMARY KEY, -- also the order of declaration
    revision_id INTEGER NOT NULL REFERENCES revision ON DELETE CASCADE,
    name TEXT NOT NULL,
    commit_id TEXT,
    facts TEXT NOT NULL DEFAULT '{}',
    UNIQUE (revision_id, name)
);

CREATE TABLE machine (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    facts TEXT NOT NULL DEFAULT '{}'
);

-- Sets of labels or of settings, each stored once, with sorted keys.
CREATE TABLE label_set (
    id INTEGER PRIMARY KEY,
    labels TEXT NOT NULL UNIQUE
);

CREATE TABLE metric (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    unit TEXT NOT NULL,
    UNIQUE (name, unit)
);

CREATE TABLE experiment_metric (
    experiment_id INTEGER NOT NULL REFERENCES experiment ON DELETE CASCADE,
    metric_id INTEGER NOT NULL REFERENCES metric,
    better TEXT CHECK (better IN ('higher', 'lower', 'neither')), -- NULL until someone says
    is_primary INTEGER NOT NULL,
    PRIMARY KEY (experiment_id, metric_id)
) WITHOUT ROWID;

-- The bytes of the sources of up to 16 MiB, compressed with zstd or gzip.
CREATE TABLE content (
    hash TEXT PRIMARY KEY,
    packed BLOB NOT NULL
);

CREATE TABLE source (
    id INTEGER PRIMARY KEY,
    revision_id INTEGER NOT NULL REFERENCES revision ON DELETE CASCADE,
    name TEXT NOT NULL,
    context TEXT NOT NULL, -- the variant, node and labels that it was imported under
    format TEXT NOT NULL,
    size INTEGER NOT NULL,
    hash TEXT NOT NULL, -- XXH3-128
    opening_hash TEXT NOT NULL -- of the first 64 KiB
);
CREATE INDEX source_by_revision ON source (revision_id, context);
CREATE INDEX source_by_hash ON source (hash);

CREATE TABLE run (
    id INTEGER PRIMARY KEY,
    variant_id INTEGER NOT NULL REFERENCES variant ON DELETE CASCADE,
    uuid TEXT NOT NULL,
    label_set_id INTEGER NOT NULL REFERENCES label_set,
    machine_id INTEGER REFERENCES machine,
    number INTEGER,
    round INTEGER,
    session TEXT, -- a round pairs runs only within one session
    sequence INTEGER, -- the order of execution
    started TEXT,
    seconds REAL,
    failure TEXT,
    exclusion TEXT,
    note TEXT,
    signature TEXT, -- recognises the run in a copy of its file, where its figures are exact enough
    UNIQUE (variant_id, uuid)
);
CREATE INDEX run_by_signature ON run (signature) WHERE signature IS NOT NULL;
-- Without these, deleting one set of labels or one machine would read every run.
CREATE INDEX run_by_label_set ON run (label_set_id, variant_id);
CREATE INDEX run_by_machine ON run (machine_id) WHERE machine_id IS NOT NULL;

-- The sources that tell of a run, and the line at which each starts to.
CREATE TABLE origin (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    source_id INTEGER NOT NULL REFERENCES source ON DELETE CASCADE,
    line INTEGER NOT NULL,
    PRIMARY KEY (run_id, source_id)
) WITHOUT ROWID;
CREATE INDEX origin_by_source ON origin (source_id, line);

CREATE TABLE figure (
    run_id INTEGER NOT NULL,
    node TEXT NOT NULL,
    metric_id INTEGER NOT NULL REFERENCES metric,
    value REAL NOT NULL,
    source_id INTEGER NOT NULL,
    cited_source TEXT, -- where the source says that it has the figure from
    line INTEGER,
    PRIMARY KEY (run_id, node, metric_id),
    FOREIGN KEY (run_id, source_id) REFERENCES origin ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE run_series (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL,
    node TEXT NOT NULL,
    metric_id INTEGER NOT NULL REFERENCES metric,
    source_id INTEGER NOT NULL,
    UNIQUE (run_id, node, metric_id),
    FOREIGN KEY (run_id, source_id) REFERENCES origin ON DELETE CASCADE
);

CREATE TABLE point (
    series_id INTEGER NOT NULL REFERENCES run_series ON DELETE CASCADE,
    seconds REAL NOT NULL,
    value REAL NOT NULL,
    PRIMARY KEY (series_id, seconds)
) WITHOUT ROWID;

CREATE TABLE run_facts (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    node TEXT NOT NULL,
    kind TEXT NOT NULL,
    label_set_id INTEGER NOT NULL REFERENCES label_set,
    PRIMARY KEY (run_id, node, kind)
) WITHOUT ROWID;
CREATE INDEX run_facts_by_label_set ON run_facts (label_set_id);
