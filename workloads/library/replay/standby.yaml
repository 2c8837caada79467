title: Replays a backlog on a hot standby, and reads there beside an unfinished transaction
requires: 14
vars: {size: 3000}
nodes:
  primary:
    settings: &settings
      {fsync: off, autovacuum: off, track_commit_timestamp: on, max_prepared_transactions: 1}
  standby:
    standby_of: primary
    settings: *settings
setup:
  - node: primary
    sql: |
      CREATE TABLE t (id int PRIMARY KEY, n int);
      INSERT INTO t SELECT i, 0 FROM generate_series(1, $(size)) i;
      CREATE PROCEDURE change(commits boolean) LANGUAGE plpgsql AS $$
      BEGIN
          FOR i IN 1..$(size) LOOP
              BEGIN
                  UPDATE t SET n = n + 1 WHERE id = i;
              EXCEPTION WHEN division_by_zero THEN
              END;
              IF commits THEN COMMIT; END IF;
          END LOOP;
      END $$;
steps:
  - {node: standby, sql: SELECT pg_wal_replay_pause()}
  - node: primary
    group:
      - sql: CALL change(commits => true)
      - sql: CREATE TABLE u (id int PRIMARY KEY)
      - sql: INSERT INTO u SELECT generate_series(1, 10 * $(size))
      - sql: DELETE FROM u WHERE id > $(size)
      - sql: VACUUM t, u
  - time: replay
    group:
      - {node: standby, sql: SELECT pg_wal_replay_resume()}
      - wait: caught_up
  # So many subtransactions overflow the standby's snapshots, which then need pg_subtrans.
  - node: primary
    sql: BEGIN; CALL change(commits => false); PREPARE TRANSACTION 'unfinished'
  - wait: caught_up
  - node: standby
    sql: SELECT sum((SELECT count(*) + k FROM t)) FROM generate_series(1, 200) k
    time: read
