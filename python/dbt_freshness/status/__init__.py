"""What `status` shows: all tables, or where one table's age comes from."""
