"""How a table's age was found, in words."""

from dbt_freshness.warehouse import Row

_WORDS = {
    "ingestion_time": "its newest {column}",
    "event_time": "its newest event time",
    "loader": "its loader's last report",
    "modified": "the time of its last commit or its newest file",
    "seen_to_change": "the last observation that saw its rows differ",
    "inherited": "its oldest input",
    "job_start": "the start of its last build, since no input is late",
    "cloned": "the table that it was cloned from",
    "static": "the start of its last build, since nothing ages it",
}


def basis_in_words(table: Row, prefix: str) -> str | None:
    """None where the age is unknown, which the table's `problem` explains."""
    if table["fresh_at"] is None or table["basis"] not in _WORDS:
        return None
    how = _WORDS[table["basis"]].format(column=table["time_column"] or "ingestion time")
    return f"{table['fqn'].removeprefix(prefix)} is dated by {how}."
