title: Binds parameters to a prepared statement, and sends its rows
vars: {size: 20}
turns: 0.1
nodes:
  server:
    settings: {fsync: off, autovacuum: off}
setup:
  - sql: |
      CREATE TABLE t (id int PRIMARY KEY, n int, label text);
      INSERT INTO t SELECT i, i, md5(i::text) FROM generate_series(1, 1000 + $(size)) i;
  - sql: VACUUM ANALYZE t
steps:
  - pgbench:
      seconds: 1
      clients: 1
      protocol: prepared
      script: |
        \set first random(1, 1000)
        \set last :first + $(size) - 1
        SELECT * FROM t WHERE id BETWEEN :first AND :last;
