"""`run --when-fresh`: which nodes have something new to build."""
