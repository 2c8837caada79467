-- Inserts into a foreign table in batches, and updates and deletes its rows.
-- requires: 14
\set size 1000
CREATE EXTENSION postgres_fdw;
SELECT coalesce(host(inet_server_addr()),
                split_part(current_setting('unix_socket_directories'), ',', 1)) AS host,
       current_setting('port') AS port, current_database() AS database, current_user AS login,
       current_schema AS schema \gset
CREATE SERVER self FOREIGN DATA WRAPPER postgres_fdw
  OPTIONS (host :'host', port :'port', dbname :'database', batch_size '100');
CREATE USER MAPPING FOR CURRENT_USER SERVER self OPTIONS (user :'login');
CREATE TABLE stored (a int, b int);
CREATE FOREIGN TABLE t (a int, b int) SERVER self OPTIONS (table_name 'stored');
-- A function that the other side does not know makes a statement work one row at a time.
CREATE FUNCTION same(a int) RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN a; END';
\timing on
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
UPDATE t SET b = same(a) WHERE a <= 10;
DELETE FROM t WHERE a <= 10 AND same(a) > 0;
WITH r AS (UPDATE t SET b = 1 WHERE a % 10 = 0 RETURNING a) SELECT sum(a) FROM r;
\timing off
TRUNCATE stored;
