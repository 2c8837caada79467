SELECT $(extra) FROM generate_series(1, 2);
