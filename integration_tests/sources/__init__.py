"""Reading tables' times with the SQL that users write."""
