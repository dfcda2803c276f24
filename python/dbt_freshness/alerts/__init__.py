"""Turns breaches into a few messages, and remembers which were sent."""
