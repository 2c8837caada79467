SELECT nextval('calls');
