-- Applies JSON paths to items of every type, unwrapping arrays and ignoring errors.
-- requires: 17
\set size 20
CREATE TABLE t AS
SELECT unnest(ARRAY['1.5', '"2"', '"x"', 'true', 'null', '[1, "2", null]', '{"a": [0, 1e99]}']
              ::jsonb[]) AS j;
CREATE TABLE paths AS
SELECT (mode || path)::jsonpath AS p
FROM unnest(ARRAY['lax ', 'strict ']) mode,
     unnest(ARRAY['$.a', '$.*', '$[*]', '$[5]', '$[$]', '$.size()', '$.abs()', '$.double()', '-$',
                  '$ + 1', '1 / $.a[0]', '$.bigint()', '$.integer()', '$.number()', '$.boolean()',
                  '$.decimal(2, 1)', '$.string()', '$.date()', '$.keyvalue()', '$.type()',
                  '$ >= "\u00e9\n\x41"', '$ <= 1e0 /* one */', '$ != null', '$ == false',
                  '$."a b".**{2 to last}', '+$.a[0x0, 0b1]', 'exists ($.a)']) path;
\timing on
SELECT count(jsonb_path_query_array(j, p, silent => true))
FROM t, paths, generate_series(1, :size) i;
SELECT count(p::text::jsonpath) FROM paths, generate_series(1, :size) i;
