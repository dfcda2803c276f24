"""A module per subcommand, listed in `cli.COMMANDS`."""
