"""The user's dbt: its project files, the artifacts that it leaves, and calls to it."""
