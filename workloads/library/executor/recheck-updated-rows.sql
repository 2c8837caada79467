-- Checks rows again that another session updated after a lock, an update or a merge began.
-- requires: 15
\set size 300
CREATE EXTENSION dblink;
SELECT coalesce(host(inet_server_addr()),
                split_part(current_setting('unix_socket_directories'), ',', 1)) AS host,
       current_setting('port') AS port, current_database() AS database, current_user AS login,
       current_schema AS schema \gset
CREATE TABLE t (a int PRIMARY KEY, b int);
CREATE TABLE u AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE INDEX ON u (a);
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
SELECT dblink_connect(format('host=''%s'' port=%s dbname=''%s'' user=''%s''',
                             :'host', :'port', :'database', :'login'));
-- A subquery calls this once, after its statement has taken a snapshot.
CREATE FUNCTION interfere() RETURNS boolean LANGUAGE sql AS $$
  SELECT dblink_exec(format('UPDATE %I.t SET b = b + 1', current_schema)) <> ''
$$;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
\timing on
SELECT sum(b)
FROM (SELECT b FROM t JOIN u USING (a) WHERE (SELECT interfere()) FOR UPDATE OF t) s;
UPDATE t SET b = b + 1 WHERE (SELECT interfere());
MERGE INTO t USING u ON t.a = u.a AND (SELECT interfere()) WHEN MATCHED THEN UPDATE SET b = b + 1;
DELETE FROM t WHERE (SELECT interfere());
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
