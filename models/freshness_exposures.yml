models:
  - name: freshness_exposures
    description: >-
      One row per dbt exposure: a dashboard's "data as of".
    columns:
      - name: exposure_name
        description: The exposure's name.
      - name: project
        description: The dbt project that declares it.
      - name: label
        description: Its label.
      - name: exposure_type
        description: Its type, such as `dashboard`.
      - name: owner
        description: Its owner's name or email address.
      - name: url
        description: Its address.
      - name: fresh_at
        description: >-
          The oldest `fresh_at` among the tables that it reads. Null if the age of one is unknown.
      - name: data_age_seconds
        description: Now minus `fresh_at`.
      - name: status
        description: >-
          The worst status among those tables. For one with no limit, the nearest limits upstream
          count too. It does not pass while it reads a table of unknown age.
      - name: cause
        description: >-
          Of a breach: `source` if the data has not landed, `pipeline` if it has landed and was not
          processed.
      - name: root_cause_fqn
        description: >-
          Of a breach, an `unchecked` or an unknown age: the table to look at first.
      - name: rests_on
        description: The tables that decide its status, separated by commas.
      - name: problem
        description: That of the table with the worst status.
