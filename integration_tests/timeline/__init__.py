"""Partitions, the timeline, the tests of lateness and usualness, and suggestions."""
