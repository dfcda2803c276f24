"""Prometheus metrics: the verdicts of `freshness_current`, and the webhook's own counts."""

import logging
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from dbt_freshness.errors import FreshnessError
from dbt_freshness.target import Target
from dbt_freshness.warehouse.views import MEASURES, STATUSES

_log = logging.getLogger(__name__)


class Metrics(Collector):
    def __init__(self, target: Target) -> None:
        self._target = target
        self._registry = registry = CollectorRegistry()
        registry.register(self)
        self._reports = Counter(
            "dbt_freshness_reports", "Reports accepted.", ["result"], registry=registry
        )
        self._refusals = Counter(
            "dbt_freshness_refusals", "Requests refused.", ["code"], registry=registry
        )

    def count_reports(self, recorded: int, duplicate: int) -> None:
        self._reports.labels("recorded").inc(recorded)
        self._reports.labels("duplicate").inc(duplicate)

    def count_refusal(self, code: int) -> None:
        self._refusals.labels(code).inc()

    def render(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        """Called on each scrape."""
        try:
            with self._target.views() as views:
                tables, up = views.current(), 1
        except FreshnessError as error:
            _log.warning("%s", error)
            tables, up = [], 0
        yield GaugeMetricFamily("dbt_freshness_up", "1 if the views could be read.", up)

        status = GaugeMetricFamily(
            "dbt_freshness_status", "1 for a table's present status.", labels=["fqn", "status"]
        )
        for table in tables:
            for name in STATUSES:
                status.add_metric([table["fqn"], name], table["status"] == name)
        yield status

        for measure in MEASURES:
            column = f"{measure}_seconds"
            gauge = GaugeMetricFamily(
                f"dbt_freshness_{column}", f"freshness_current.{column}", labels=["fqn"]
            )
            for table in tables:
                if table[column] is not None:
                    gauge.add_metric([table["fqn"]], float(table[column]))
            yield gauge
