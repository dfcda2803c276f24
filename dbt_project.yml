name: dbt_freshness
version: "0.1.0"
config-version: 2
require-dbt-version: [">=1.10.0", "<3.0.0"]

model-paths: [models]
macro-paths: [macros]
test-paths: [tests]

models:
  dbt_freshness:
    +schema: freshness
