SELECT * FROM t ORDER BY i $(order);
