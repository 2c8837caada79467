title: Applies a backlog of large and small transactions on a subscriber
vars: {size: 5000}
nodes:
  publisher:
    settings: {fsync: off, autovacuum: off, wal_level: logical}
  subscriber:
    settings: {fsync: off, autovacuum: off, track_commit_timestamp: on}
setup:
  - node: [publisher, subscriber]
    sql: CREATE TABLE t (id int PRIMARY KEY, n int, label text)
  - node: publisher
    sql: CREATE PUBLICATION changes FOR TABLE t
  - node: subscriber
    sql: |
      CREATE SUBSCRIPTION changes CONNECTION '$(publisher.conninfo)'
      PUBLICATION changes WITH (copy_data = false)
steps:
  # The lock holds the apply worker back until all the changes have been made.
  - {node: subscriber, sql: BEGIN; LOCK t}
  - node: publisher
    sql: |
      DO $$
      BEGIN
          INSERT INTO t SELECT i, 0, 'row' FROM generate_series(1, $(size)) i;
          UPDATE t SET n = 1;
          DELETE FROM t WHERE id > $(size) / 2;
          FOR i IN 1..$(size) / 5 LOOP
              COMMIT;
              UPDATE t SET n = 2 WHERE id = i;
          END LOOP;
      END $$
  - time: apply
    group:
      - {node: subscriber, sql: COMMIT}
      - wait: caught_up
  - node: subscriber
    check: SELECT count(*) = $(size) / 5 FROM t WHERE n = 2
