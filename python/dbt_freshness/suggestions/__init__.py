"""From the evidence that the package measures to YAML that a person can paste."""
