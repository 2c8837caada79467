-- What a revision was asked to do, and what each run was made with.

-- The options that shape the revision's plan, as a JSON object; NULL for an imported revision.
ALTER TABLE revision ADD COLUMN options TEXT;

-- One variant in one case. `variables` and `spec` are JSON objects of strings, and never change.
CREATE TABLE job (
    id INTEGER PRIMARY KEY,
    variant_id INTEGER NOT NULL REFERENCES variant ON DELETE CASCADE,
    label_set_id INTEGER NOT NULL REFERENCES label_set,
    variables TEXT NOT NULL,
    spec TEXT NOT NULL,
    UNIQUE (label_set_id, variant_id)
);
CREATE INDEX job_by_variant ON job (variant_id);

-- The rounds of a job that was followed up. Other jobs have the rounds of their experiment file.
CREATE TABLE wanted_rounds (
    job_id INTEGER NOT NULL REFERENCES job ON DELETE CASCADE,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    queries TEXT, -- the only ones to run, with commas between
    PRIMARY KEY (job_id, first)
) WITHOUT ROWID;

-- The experiment files, and the scripts and inputs that they name.
CREATE TABLE file (
    id INTEGER PRIMARY KEY, -- also the order of the experiment files
    revision_id INTEGER NOT NULL REFERENCES revision ON DELETE CASCADE,
    is_experiment INTEGER NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (revision_id, is_experiment, name)
);

-- What all the runs on one machine must have in common; see src/model/stored_plan.h.
CREATE TABLE pin (
    revision_id INTEGER NOT NULL REFERENCES revision ON DELETE CASCADE,
    role TEXT NOT NULL,
    machine TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (revision_id, role, machine, name)
);

-- The index is replaced so that storing one run need not read the sources of all the others.
DROP INDEX source_by_revision;
CREATE INDEX source_by_revision ON source (revision_id, context, name);

ALTER TABLE run ADD COLUMN job_id INTEGER REFERENCES job ON DELETE CASCADE;
CREATE INDEX run_by_job ON run (job_id) WHERE job_id IS NOT NULL;

-- The programs that a run used; see src/model/provenance.h.
CREATE TABLE build (
    id INTEGER PRIMARY KEY,
    commit_id TEXT,
    patches TEXT, -- a line each: the name, then its SHA-256
    recipe TEXT, -- a hash of the build's script, compiler, environment and extensions
    flavour TEXT NOT NULL,
    layout INTEGER NOT NULL, -- 0 for programs that ran as they were built or installed
    binary_hash TEXT -- of an installed server
);
CREATE INDEX build_by_source ON build (commit_id, patches, binary_hash, layout);

ALTER TABLE run ADD COLUMN build_id INTEGER REFERENCES build;
CREATE INDEX run_by_build ON run (build_id) WHERE build_id IS NOT NULL;

-- The same for all the runs that were copied from one set-up.
ALTER TABLE run ADD COLUMN setup_id TEXT;

-- A run under an instrument gives no time to a verdict. Release 1.1.0 marked its profiled runs as
-- excluded instead.
ALTER TABLE run ADD COLUMN instrument TEXT;
UPDATE run SET instrument = 'perf', exclusion = NULL
WHERE exclusion = 'profiled' AND round IS NULL AND sequence IS NOT NULL;
