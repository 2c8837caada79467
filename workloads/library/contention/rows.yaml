title: Has many clients wait for the same rows, which their foreign keys also lock
vars: {size: 8}
turns: 0.1
nodes:
  server:
    settings: {fsync: off, autovacuum: off}
setup:
  - sql: |
      CREATE TABLE account (id int PRIMARY KEY, balance int);
      CREATE TABLE entry (account int REFERENCES account);
      CREATE TABLE total (id int PRIMARY KEY, n int);
      INSERT INTO account VALUES (1, 0), (2, 0), (3, 0);
steps:
  - pgbench:
      seconds: 1
      clients: $(size)
      protocol: prepared
      script: |
        \set id random(1, 3)
        \set way random(1, 4)
        BEGIN;
        INSERT INTO entry VALUES (:id);
        \if :way = 1
          SELECT FROM account WHERE id = :id FOR NO KEY UPDATE;
        \endif
        UPDATE account SET balance = balance + 1 WHERE id = :id;
        INSERT INTO total VALUES (0, 1) ON CONFLICT (id) DO UPDATE SET n = total.n + 1;
        \if :way = 2
          ROLLBACK;
        \else
          COMMIT;
        \endif
