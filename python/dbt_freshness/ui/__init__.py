"""The console: the report's own pages, served live, with forms for settings and notes."""
