"""Tables, queries and migrations: the only SQL. It runs alike on SQLite and PostgreSQL."""
