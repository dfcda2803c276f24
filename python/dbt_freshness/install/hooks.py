"""The hook that a project needs: `init` adds it and `verify` looks for it."""

import re

HOOK = "{{ dbt_freshness.record() }}"


def calls_record(hooks: object) -> bool:
    """`hooks` is a post-hook setting in any of dbt's forms: text, a mapping, or a list of them."""
    return bool(re.search(r"dbt_freshness\s*\.\s*record\s*\(", str(hooks)))
