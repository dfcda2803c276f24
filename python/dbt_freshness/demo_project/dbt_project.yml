name: freshness_demo
profile: freshness_demo

flags:
  send_anonymous_usage_stats: false

models:
  +post-hook: "{{ dbt_freshness.record() }}"
  freshness_demo:
    marts:
      +materialized: table
      +meta:
        freshness_warn_after: 6h
        freshness_error_after: 1d

seeds:
  +post-hook: "{{ dbt_freshness.record() }}"
