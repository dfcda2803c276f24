macros:
  - name: record
    description: >
      The post-hook. It writes the build into the ledger, in the model's transaction. Add it under
      `models`, `seeds` and `snapshots` in `dbt_project.yml`.

  - name: observe
    description: An operation. It reads sources' newest times and writes them into the ledger.
    arguments:
      - name: select
        type: any
        description: >
          A list, or text with commas, of sources, `source.table` names, unique ids or fqns.
          By default, every source and every observed view.

  - name: settle
    description: >
      An operation. It stores the day totals of all history up to now, which keeps the views fast.
      Runs do this by themselves, except for a backlog of over a million ledger rows.

  - name: rescore
    description: An operation. It scores the past by the limits and lineage that are declared now.
    arguments:
      - name: since
        type: string
        description: A date in the reporting time zone, or an ISO time.
      - name: select
        type: any
        description: Tables, named as for `observe` or by model name. By default, all.

  - name: note
    description: >
      An operation. It puts on record why tables were or will be late, and can excuse that time.
    arguments:
      - name: select
        type: any
        description: A list, or text with commas, of names, patterns such as `raw.*`, or `tag:x`.
      - name: from
        type: string
        description: A date, an ISO time or `now`. With no offset it is in the reporting time zone.
      - name: until
        type: string
        description: The end of the period, written in the same way.
      - name: reason
        type: string
        description: What happened, or is planned.
      - name: excuse
        type: bool
        description: Leave breaches in the period out of the KPI, and send no alert for them.
      - name: author
        type: string
        description: By default the user who is logged in, else the database's role.
      - name: withdraw
        type: integer
        description: The number of a note to withdraw. Only a reason and an author go with it.

  - name: prune
    description: >
      An operation. It deletes old ledger rows, and keeps each table's latest state and every KPI.
    arguments:
      - name: older_than
        type: string
        description: A duration, such as `90d`. It is rounded up to the start of a day.
      - name: dry_run
        type: bool
        description: Only count the rows.
      - name: force
        type: bool
        description: Go on even if another environment's history cannot be stored first.

  - name: remove_environment
    description: >
      An operation. It deletes the ledger rows, views and state of a target whose tables are gone.
    arguments:
      - name: schema
        type: string
        description: That target's schema.
      - name: dry_run
        type: bool
        description: Only count.

  # dbt 1.12 warns if a generic test's arguments are listed here. They are in docs/tests.md.
  - name: test_is_fresh
    description: Fails unless the table's status is `pass`, or `warn` where that is allowed.

  - name: test_kpi_at_least
    description: Fails if the table's `kpi_percent` over the last days is below a target.
