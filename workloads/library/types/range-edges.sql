-- Combines and compares empty, unbounded and touching ranges and multiranges.
-- requires: 14
\set size 10
CREATE TABLE t AS
SELECT r, multirange(r) AS m
FROM unnest(ARRAY['empty', '(,)', '(,2]', '[2,)', '(1,2)', '[2,2]', '["2",5)']::numrange[]) r;
\timing on
SELECT count(a.r::text::numrange), count(a.m::text::nummultirange), count(a.r * b.r),
       count(range_merge(a.r, b.r)), count(a.r < b.r), count(a.r @> b.r), count(a.r -|- b.r),
       count(a.r &< b.r), count(a.r << b.r), count(a.m - b.m), count(a.m * b.m), count(a.m + b.m),
       count(a.m <> b.m), count(a.m >= b.m), count(a.m >> b.m), count(a.m -|- b.r),
       count(a.m << b.r), count(a.m >> b.r), count(a.r <@ b.m), count(a.m <@ b.r),
       count(a.r && b.m), count(2.0 <@ a.m), count(2.0 <@ a.r), count(isempty(a.m)),
       count(lower_inc(a.m)), count(upper_inc(a.m)), count(lower_inf(a.m)), count(upper_inf(a.m)),
       count(upper_inc(a.r)), count(lower_inf(a.r)), count(hash_multirange_extended(a.m, 1))
FROM t a, t b, generate_series(1, :size) i;
SELECT range_intersect_agg(m) FROM t;
