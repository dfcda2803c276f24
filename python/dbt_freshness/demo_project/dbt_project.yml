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
        owner: analytics
        freshness_warn_after: 8h
        freshness_error_after: 12h
      fct_readings:
        +tags: usage
      site_readings:
        +tags: usage
      site_usage:
        +tags: usage
      site_costs:
        +tags: costs
        +meta:
          owner: finance
          freshness_warn_after: 32h
          freshness_error_after: 2d
      site_repairs:
        +tags: repairs
        +meta:
          owner: facilities
          freshness_warn_after: 4d
          freshness_error_after: 5d

seeds:
  +post-hook: "{{ dbt_freshness.record() }}"
