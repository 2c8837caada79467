-- Parses intervals in the less usual forms, and cuts them to some fields.
\set size 100
CREATE TABLE t (s text);
INSERT INTO t VALUES
    ('1.5 millennia 2 centuries 3 decades'), ('1.5 years 2.5 months 1.5 weeks 2.5 days'),
    ('3.5 ms 4 us 5 s'), ('-1-2 +3 -4:05:06'), ('@ 1 min ago'), ('90'), ('1 2:03'), ('2:03.5'),
    ('P0001-02-03T04:05:06'), ('P00010203T040506'), ('P1.5W'), ('PT1.5H'), ('P0001-02'), ('PT4:05');
\timing on
SELECT count(s::interval), count(s::interval year), count(s::interval month),
       count(s::interval day), count(s::interval hour), count(s::interval minute),
       count(s::interval year to month), count(s::interval day to hour),
       count(s::interval hour to second(1)), count(s::interval minute to second),
       count(date_trunc('year', s::interval)), count(date_trunc('millennium', s::interval))
FROM t, generate_series(1, :size) i;
