"""A DAG with a load that succeeds and a load that fails. Runs in Airflow's own environment."""

import time

from airflow.sdk import dag, task

from dbt_freshness.airflow import record_on_success


@dag(schedule=None)
def load_orders():
    @task(on_success_callback=record_on_success("RAW.Orders", "raw.refunds"))
    def orders():
        time.sleep(1)

    @task(on_success_callback=record_on_success("raw.broken"))
    def broken():
        raise RuntimeError("This load fails on purpose.")

    orders() >> broken()


load_orders()
