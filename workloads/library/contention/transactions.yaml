title: Has many clients take snapshots and table locks, write WAL and commit, some in two phases
vars: {size: 8}
turns: 0.1
nodes:
  server:
    settings: {fsync: off, autovacuum: off, max_prepared_transactions: $(size)}
setup:
  - sql: |
      CREATE TABLE counter (id int PRIMARY KEY, n int) WITH (fillfactor = 20);
      CREATE TABLE event (id bigserial PRIMARY KEY, client int);
      INSERT INTO counter SELECT i, 0 FROM generate_series(0, $(size)) i;
steps:
  - pgbench:
      seconds: 1
      clients: $(size)
      protocol: simple
      script: |
        \set way random(1, 4)
        BEGIN;
        INSERT INTO event (client) VALUES (:client_id);
        SAVEPOINT one;
        UPDATE counter SET n = n + 1 WHERE id = :client_id;
        SELECT sum(n) FROM counter;
        \if :way = 1
          PREPARE TRANSACTION ':client_id';
          COMMIT PREPARED ':client_id';
        \else
          COMMIT;
        \endif
