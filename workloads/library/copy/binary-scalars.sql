-- Writes and reads the less common scalar types in the binary format.
\set size 800
CREATE TYPE mood AS ENUM ('good');
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE TABLE t AS
SELECT 1::int2, 1::float4, 1::money, 1::oid, 'a'::char(4), 'a'::varchar(4), 'a'::name, 'a'::"char",
       'ab'::bytea, 5::bit(9), B'101'::varbit, '2020-01-01'::date, '2020-01-01'::timestamp,
       '1:00'::time, '1:00+2'::timetz, '1 day'::interval, '10.0.0.1'::inet, '10/8'::cidr,
       '0800.2b01.0203'::macaddr, '0800.2b01.0203'::macaddr8, '(1,2)'::point, '(1,2),(3,4)'::box,
       '(1,2),(3,4)'::lseg, '{1,2,3}'::line, '(1,2),(3,4)'::path, '(1,2),(3,4),(0,5)'::polygon,
       '1,2,3'::circle, '(1,2)'::tid, '1/2'::pg_lsn, 'good'::mood, i::positive
FROM generate_series(1, :size) i;
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
\timing on
COPY t TO :'file' (FORMAT binary);
COPY t FROM :'file' (FORMAT binary) WHERE false;
