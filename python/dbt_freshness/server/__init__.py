"""The web application behind `serve`."""
