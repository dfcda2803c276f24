models:
  - name: freshness_incidents
    description: >-
      One row per unbroken stretch in which a table with a limit was `warn`, `error` or `empty`.
    columns:
      - name: fqn
        description: The table, as `catalog.schema.table`.
      - name: started_at
        description: When the first limit ran out.
      - name: ended_at
        description: When the breach ended. Null while it lasts.
      - name: duration_seconds
        description: Its length so far.
      - name: severity
        description: >-
          Its worst status: `error`, else `empty`, else `warn`.
      - name: cause
        description: >-
          `source` or `pipeline`, when it was first at its worst.
      - name: root_cause_fqn
        description: The table to look at first, at that moment.
      - name: error_started_at
        description: When it first became an `error`.
      - name: error_seconds
        description: Its time in `error`.
      - name: source_seconds
        description: Its time with the cause `source`.
      - name: pipeline_seconds
        description: Its time with the cause `pipeline`.
      - name: project
        description: >-
          The dbt project that declares the table. Null for one that only a loader reports.
      - name: owner
        description: >-
          `meta.owner`, else the owner of the model's group.
      - name: tags
        description: dbt tags, separated by commas.
      - name: layer
        description: A model's top folder; otherwise its resource type.
