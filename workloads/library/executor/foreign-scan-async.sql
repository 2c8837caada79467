-- Reads two foreign partitions at once, from the same server as the local one.
-- requires: 14
\set size 5000
CREATE EXTENSION postgres_fdw;
SELECT coalesce(host(inet_server_addr()),
                split_part(current_setting('unix_socket_directories'), ',', 1)) AS host,
       current_setting('port') AS port, current_database() AS database, current_user AS login,
       current_schema AS schema \gset
CREATE SERVER self FOREIGN DATA WRAPPER postgres_fdw
  OPTIONS (host :'host', port :'port', dbname :'database', async_capable 'on', fetch_size '500');
CREATE USER MAPPING FOR CURRENT_USER SERVER self OPTIONS (user :'login');
CREATE TABLE one AS SELECT 1 AS a, i AS b FROM generate_series(1, :size) i;
CREATE TABLE two AS SELECT 2 AS a, i AS b FROM generate_series(1, :size) i;
CREATE TABLE t (a int, b int) PARTITION BY LIST (a);
CREATE FOREIGN TABLE t1 PARTITION OF t FOR VALUES IN (1) SERVER self OPTIONS (table_name 'one');
CREATE FOREIGN TABLE t2 PARTITION OF t FOR VALUES IN (2) SERVER self OPTIONS (table_name 'two');
CREATE TABLE t3 PARTITION OF t FOR VALUES IN (3);
\timing on
SELECT sum(b) FROM t;
\timing off
