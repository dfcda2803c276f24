"""A DAG with loads that succeed, defer and fail. Runs in Airflow's own environment."""

import time
from datetime import timedelta

from airflow.providers.standard.triggers.temporal import TimeDeltaTrigger
from airflow.sdk import BaseOperator, dag, task

from dbt_freshness.airflow import record_on_success


class Deferring(BaseOperator):
    def execute(self, context):
        print(f"The deferring load read its source at {time.time()}.")
        self.defer(trigger=TimeDeltaTrigger(timedelta(seconds=3)), method_name="finish")

    def finish(self, context, event):
        pass


@dag(schedule=None)
def load_orders():
    @task(on_success_callback=record_on_success("RAW.Orders", "raw.refunds"))
    def orders():
        time.sleep(1)

    @task(on_success_callback=record_on_success("raw.broken"))
    def broken():
        raise RuntimeError("This load fails on purpose.")

    deferred = Deferring(task_id="deferred", on_success_callback=record_on_success("raw.deferred"))
    orders() >> deferred >> broken()


load_orders()
