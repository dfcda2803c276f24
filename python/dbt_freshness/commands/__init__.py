"""A module per subcommand, listed in `cli.COMMANDS`, and the `options` that they share."""
