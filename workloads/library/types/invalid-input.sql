-- Rejects many kinds of malformed input, and builds the message for each.
-- requires: 16
\set size 4
CREATE TABLE bad (type text, inputs text[]);
INSERT INTO bad VALUES
    ('int2', '{"",99999,0x,1__0,0xFFFFF,0o777777,0b2}'), ('int4', '{"",9999999999,0xFFFFFFFFF}'),
    ('int8', '{"",1_,0xFFFFFFFFFFFFFFFFF}'), ('numeric(3, 1)', '{1e,1.2.3,1000,inf,0xG,1e999999}'),
    ('float4', '{"",x,1e99,1e-99,1x}'), ('float8', '{"",x,1e999,1e-999}'), ('bool', '{o,tx,2}'),
    ('money', '{x,99999999999999999999,(1}'), ('varchar(2)', '{abc}'), ('char(2)', '{abc}'),
    ('date', '{2021-02-29,0000-01-01,9999999-01-01,Jan Feb,1 2 3 4 5,13/13/2020}'),
    ('timestamptz', '{2020-01-01 25:00,2020-01-01 1:00+99,2020-01-01 No/Zone,300000-01-01}'),
    ('timetz', '{25:00,1:61,13:00 PM,1:00 2:00,x,1:00 Europe/Oslo}'),
    ('interval', '{1 day 1 day,9999999999 years,P1X,1-13,ago 1 day,1:99}'),
    ('int[]', ARRAY['1', '{1,,2}', '{{1},2}', '{{1},{2,3}}', '[2:1]={1}', '[1:2]={1}', '{1}x']),
    ('int4range', ARRAY['1', '[2,1)', '[1,2', '[1)', '[1,2,3)', 'empty x', '[1,2) x']),
    ('int4multirange', ARRAY['1', '{[1,2)', '{x}', '{[1,2) x}', '{} x']),
    ('pg_am', ARRAY['1', '(1)', '(1,a,-,i,x)', '(1,"a', '(1,a,-,i) x']),
    ('jsonb', ARRAY['{"a" 1}', '[1,]', '"\u0000"', '"\x"', '01', 'nul']),
    ('jsonpath', ARRAY['', '$.', '@', 'last', '1a', '"\u12"', '$ ? (@ like_regex "(")']),
    ('tsvector', ARRAY['a:0', 'a:1x', '''a', 'a\']), ('tsquery', '{a &,(a,a b,a <99999> b}'),
    ('inet', '{1.2.3.256,1.2.3.4/33,::g,1::2::3}'), ('cidr', '{10.0.0.1/8,::1/64}'),
    ('macaddr', '{1:2}'), ('macaddr8', '{01:02-03,zz}'), ('bit(3)', '{12,1,xG}'),
    ('varbit(2)', '{2,111,xG}'), ('bytea', ARRAY['\x1', '\xgg', '\9']), ('tid', '{1,(1)}'),
    ('point', '{1,(1}'), ('box', '{1}'), ('path', '{1}'), ('polygon', '{1}'), ('circle', '{1}'),
    ('line', ARRAY['{0,0,1}', '[(1,1),(1,1)]']), ('pg_lsn', '{1}'), ('pg_snapshot', '{2:1:}'),
    ('aclitem', '{x y,=q,absent=r}'), ('regclass', '{absent}'), ('regtype', '{absent}'),
    ('regproc', '{absent,abs}'), ('regprocedure', '{abs,abs(text),abs(int}'), ('regoper', '{+}'),
    ('regoperator', '{+(int)}'), ('regrole', '{absent,a.b}'), ('regnamespace', '{absent,a.b}');
\timing on
SELECT count(message)
FROM bad, unnest(inputs) input, generate_series(1, :size) i,
     pg_input_error_info(input, type || repeat(' ', i % 2));
