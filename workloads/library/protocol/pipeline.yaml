title: Parses, binds and executes statements in a pipeline, by the extended protocol
requires: 14
vars: {size: 1000}
turns: 0.1
nodes:
  server:
    settings: {fsync: off, autovacuum: off}
setup:
  - sql: |
      CREATE TABLE t (id int PRIMARY KEY, n int, label text);
      INSERT INTO t SELECT i, i, md5(i::text) FROM generate_series(1, $(size)) i;
  - sql: VACUUM ANALYZE t
steps:
  - pgbench:
      seconds: 1
      clients: 1
      protocol: extended
      script: |
        \set id random(1, $(size))
        \startpipeline
        BEGIN;
        SELECT :id::int;
        SELECT label FROM t WHERE id = :id;
        UPDATE t SET n = n + 1 WHERE id = :id;
        SELECT :id::text, :id::bigint, :id::numeric;
        COMMIT;
        \endpipeline
