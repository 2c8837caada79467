title: Looks up one row a query, by the simple protocol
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
      protocol: simple
      script: |
        \set id random(1, $(size))
        SELECT * FROM t WHERE id = :id;
