"""The HTML report. `queries` make its figures, and `scripts` draw them in the browser."""
