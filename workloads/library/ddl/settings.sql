-- Sets and reads built-in and custom settings.
\set size 2000
\timing on
SELECT count(set_config('work_mem', 4096 + i % 9 || 'kB', true)),
       count(set_config('enable_sort', 'on', true)),
       count(set_config('app.user' || i % 50, 'x', true)), count(current_setting('work_mem')),
       count(current_setting('DateStyle'))
FROM generate_series(1, :size) i;
