-- Parses dates and times written in the less usual forms.
\set size 60
CREATE TABLE stamps (s text);
INSERT INTO stamps VALUES
    ('epoch'), ('infinity'), ('-infinity'), ('March 5, 1987 4:05 PM'), ('5-Mar-87 12:00 AM'),
    ('1987-Mar-05 allballs'), ('3/5/1987 04:05 PDT'), ('870305 040506'), ('19870305T040506-0800'),
    ('1987.064'), ('J2446860.5'), ('J2446860-08'), ('0044-03-15 BC'), ('Thu 5 March 1987 MSK'),
    ('1987-03-05 04:05 MET DST'), ('1987-03-05 24:00 zulu'), ('1987-03-05 040506.5+05:30:15'),
    ('1987 Mar 5 04:05 EST5EDT'), ('2021-03-14 02:30 America/Denver'), ('1987-03-05 040506-08');
CREATE TABLE times (s text);
INSERT INTO times VALUES
    ('4:05 PM'), ('12:05 AM'), ('040506'), ('0405'), ('T040506.5'), ('040506-08'), ('allballs'),
    ('04:05 PST'), ('04:05 PDT'), ('04:05 MET DST'), ('2003-04-12 04:05 America/Denver'),
    ('2003-04-12 04:05 MSK'), ('04:05 Etc/UTC'), ('05:06.5'), ('J2446860 04:05');
\timing on
SELECT count(s::timestamptz), count(s::timestamp), count(s::date)
FROM stamps, generate_series(1, :size) i;
SELECT count(s::time), count(s::timetz(0)) FROM times, generate_series(1, :size) i;
