name: dbt_freshness
version: "0.1.0"
config-version: 2
require-dbt-version: [">=1.10.0", "<3.0.0"]

model-paths: [models]
macro-paths: [macros]
test-paths: [tests]

on-run-start: "{{ dbt_freshness._start_run() }}"
on-run-end: "{{ dbt_freshness._finish_run(results) }}"

models:
  dbt_freshness:
    +schema: freshness
