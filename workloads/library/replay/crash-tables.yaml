title: Replays the WAL of tables and transactions after a crash
vars: {size: 30000}
primary: [redo]
nodes:
  server:
    settings: {fsync: off, autovacuum: off, max_prepared_transactions: 10}
setup:
  - sql: |
      CREATE TABLE t (id serial, n int);
      CREATE TABLE old AS SELECT generate_series(1, $(size)) AS id;
steps:
  - sql: |
      INSERT INTO t (n) SELECT 0 FROM generate_series(1, $(size));
      UPDATE t SET n = 1;
      DELETE FROM old WHERE id % 2 = 0 OR id > $(size) / 2;
      DO $$
      DECLARE
          file text := current_setting('data_directory') || '/workload.data';
      BEGIN
          EXECUTE format('COPY t TO %L; COPY t FROM %1$L', file);
      END $$;
  - sql: VACUUM (FREEZE) t, old
  - sql: |
      SELECT count(*) FROM (SELECT FROM t WHERE id % 4 = 0 FOR KEY SHARE) s;
      DO $$
      BEGIN
          UPDATE t SET n = 2 WHERE id % 8 = 0;
      EXCEPTION WHEN division_by_zero THEN
      END $$;
  - sql: |
      DO $$
      BEGIN
          FOR i IN 1..$(size) / 6 LOOP
              INSERT INTO t (n) VALUES (i);
              IF i % 10 = 0 THEN ROLLBACK; ELSE COMMIT; END IF;
          END LOOP;
          FOR i IN 1..$(size) / 1500 LOOP
              CREATE TABLE brief (id int PRIMARY KEY);
              COMMIT;
              DROP TABLE brief;
          END LOOP;
      END $$
  - sql: BEGIN; INSERT INTO t (n) VALUES (1); PREPARE TRANSACTION 'finished'
  - sql: COMMIT PREPARED 'finished'
  - sql: BEGIN; UPDATE old SET id = -id; PREPARE TRANSACTION 'pending'
  - restart: immediate
  - log: {from: redo starts at, to: redo done at}
    value: redo
  - check: SELECT count(*) = 1 FROM pg_prepared_xacts
