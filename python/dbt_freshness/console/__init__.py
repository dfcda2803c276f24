"""What a person reads and types: tables, notes and durations."""
