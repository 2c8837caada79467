CREATE TABLE t (i int, s text);
COPY t FROM stdin;
1	a;'$(b)
2	\N
3	c
\.
CREATE SEQUENCE calls;
VACUUM ANALYZE t;
