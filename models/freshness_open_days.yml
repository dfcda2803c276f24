models:
  - name: freshness_open_days
    description: >-
      Internal: the days whose totals are not stored yet. Read `freshness_daily` instead.
