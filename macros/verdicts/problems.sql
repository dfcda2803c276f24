{# Why a table is `unchecked` or of unknown age, or why it blames a source that promised nothing,
   with the remedy. `verdict` is the alias of its verdict, and `root` that of the state and the
   declaration of the table in `verdict.explained_by`. #}
{% macro _problem(verdict, root) -%}
    case
        when {{ verdict }}.setting_problem is not null
        then {{ verdict }}.setting_problem
        when {{ verdict }}.problem is not null
        then {{ verdict }}.problem
        when {{ verdict }}.cause = 'source'
        then
            case
                when {{ root }}.limits_key is null and {{ root }}.fqn <> {{ verdict }}.fqn
                then
                    {{ root }}.fqn
                    || ' has no limit of its own. If it is meant to be this old, set'
                    || ' `freshness_propagate: never` under its `config.meta`.'
            end
        when {{ verdict }}.explained_by is not null
        then
            case when explained_by = {{ verdict }}.fqn then 'it' else explained_by end
            || {{ dbt_freshness._why_undated(verdict, root) }}
        when {{ verdict }}.status <> 'unchecked'
        then null
        when {{ verdict }}.lacks_measure
        then
            'it lacks the time that one of its limits is about.'
            || ' Set `freshness_event_time: <column>`'
            || ' and `freshness_ingestion_time: <column>` under its `config.meta`.'
        else
            coalesce({{ verdict }}.observed_fqn, 'it')
            || ' has not been observed lately. Run `dbt-freshness observe`.'
    end
{%- endmacro %}


{% macro _why_undated(verdict, root) -%}
    case
        when {{ root }}.propagate = 'never' and {{ root }}.fqn <> {{ verdict }}.fqn
        then ' still counted when this table was built. Build this table again.'
        when {{ root }}.problem is not null
        then ' cannot be dated: ' || coalesce({{ root }}.setting_problem, {{ root }}.problem)
        when
            {{ root }}.unknown_parents is not null
            or ({{ root }}.fresh_at is not null and {{ root }}.basis <> 'unknown')
        then ' could not be dated when this table was built. Build this table again.'
        when {{ root }}.resource_type = 'source'
        then
            ' cannot be dated: ' || case
                when not {{ root }}.has_rows
                then 'it has not been observed. Run `dbt-freshness observe`'
                when {{ root }}.time_column is null
                then
                    'it has no time column, and no loader reports it.' || case
                        when {{ root }}.basis = 'unknown'
                        then ' It gets an age once it is seen to change.'
                        else ''
                    end
                    || ' Add `loaded_at_field: <column>` under its `config`'
                when {{ root }}.is_empty
                then 'it has never held a row. Load it'
                else
                    'no time was found in '
                    || {{ root }}.time_column
                    || '. Name a column that has times with `loaded_at_field: <column>`'
            end
            || '. If its age does not matter,'
            || ' set `freshness_propagate: never` under its `config.meta`.'
        when
            {{ root }}.basis = 'unknown'
            and {{ root }}.system = 'dbt'
            and (
                {{ root }}.is_view
                or {{ root }}.time_column is null
                or {{ root }}.newest_ingested_at is not null
            )
        then
            ' cannot be dated: its SQL names a table or a file directly. Read that with `ref()` or'
            || ' `source()`, or set `freshness_basis: inherited` if its age does not matter.'
        when
            {{ root }}.system = 'dbt' and {{ root }}.has_rows and {{ root }}.time_column is not null
        then
            ' cannot be dated: no time was found in '
            || {{ root }}.time_column
            || '. Mend its `freshness_ingestion_time`, or set `freshness_basis: inherited`.'
        else ' cannot be dated: no build of it is recorded. Build it, with the post-hook.'
    end
{%- endmacro %}
