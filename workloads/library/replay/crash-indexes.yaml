title: Replays the WAL of each kind of index after a crash
vars: {size: 8000}
primary: [redo]
nodes:
  server:
    settings: {fsync: off, autovacuum: off}
setup:
  - sql: |
      CREATE TABLE t (id int, few int, label text, list int[], place point);
      CREATE INDEX ON t (label);
      CREATE INDEX ON t (few);
      CREATE INDEX ON t USING hash (few);
      CREATE INDEX ON t USING gin (list) WITH (fastupdate = off);
      CREATE INDEX ON t USING gin (list) WITH (gin_pending_list_limit = 64) WHERE id % 4 = 0;
      CREATE INDEX ON t USING gist (place);
      CREATE INDEX ON t USING spgist (label);
      CREATE INDEX ON t USING brin (id, label) WITH (pages_per_range = 4);
      CREATE VIEW source AS
      SELECT i AS id, i % 12 AS few, left('prefix', 6 - i * 6 / $(size)) || md5(i::text) AS label,
             ARRAY[0, i % 3000] AS list, point(i % 100, i / 100) AS place
      FROM generate_series(1, $(size)) i;
steps:
  - sql: INSERT INTO t TABLE source
  - sql: DELETE FROM t WHERE id % 3 = 0 OR label < '8' OR id BETWEEN $(size) / 4 AND $(size) / 2
  - sql: VACUUM t
  - sql: UPDATE t SET id = -id, label = 'z' || label WHERE id % 2 = 0
  # Scans mark the entries of deleted rows dead, and the inserts then remove them.
  - sql: DELETE FROM t WHERE few = 1
  - sql: SET enable_seqscan = off; SET enable_bitmapscan = off; SELECT max(id) FROM t WHERE few = 1
  - sql: INSERT INTO t SELECT * FROM source WHERE few = 1
  - restart: immediate
  - log: {from: redo starts at, to: redo done at}
    value: redo
  - check: SELECT count(*) > 0 FROM t WHERE id < 0
