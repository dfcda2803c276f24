"""What `init` does to a project."""
