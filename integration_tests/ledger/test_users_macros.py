"""Users' macros see the same dbt with the package as without it."""

from harness.files import model, select_from, sources
from harness.rows import load

# From 1.12 on, dbt's own parts of the graph must be copied before they can be serialised.
LOOK = """
    {% macro look() %}
        {% if execute %}
            {% set whole = graph if dbt_version < "1.12" else {} %}
            {% for name in graph if name not in whole %}
                {% do whole.update({name: dict(graph[name])}) %}
            {% endfor %}
            {% do log("graph: " ~ fromjson(tojson(whole)) | sort | join(","), info=true) %}
        {% endif %}
    {% endmacro %}
"""


def test_the_graph_can_be_serialised_and_holds_nothing_of_ours(new_project):
    files = {
        "macros/look.sql": LOOK,
        "models/sources.yml": sources(orders={"ingestion_time": "ingested_at"}),
        "models/first.sql": model(select_from("raw.orders")),
        "models/second.sql": model("{{ look() }}" + select_from("first")),
    }
    project = new_project(files, **{"on-run-end": "{{ look() }}"})
    load(project, "orders", "03-10 11:00")
    lines = project.dbt("run", "--select=+second", "--warn-error").log.splitlines()
    seen = [line for line in lines if line.startswith("graph: ")]
    assert len(seen) == 2
    assert all("nodes" in keys and "dbt_freshness" not in keys for keys in seen)
    assert len(project.ledger("second")) == 1
