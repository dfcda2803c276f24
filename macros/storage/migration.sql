{# Bring the state from format 1, in which one table held declarations, limits and cursors, to the
   present `tables`. Returns an error's text, or none.

   The old table stays whole until the format is changed, and each step before that can be
   repeated. So where there are no transactions, the next run completes one that was killed. #}
{% macro _migrate(tables, survey) %}
    {% set state, now = dbt_freshness._state, dbt_freshness._now() %}
    {% set old, edges = state("tables"), state("edges") %}
    {% set declared = tables.freshness_state_declarations.columns %}
    {% set cursors = tables.freshness_state_cursors.columns %}
    {% set old_columns = dict(declared, **cursors) %}
    {% do old_columns.update(unfinished_fresh_at=cursors.scored_until) %}
    {# Another process may have migrated, and moved on, since this one looked. #}
    {% set is_old = "exists (select 1 from %s where format_version = 1)" % state("environment") %}
    {% set old_rows = "from %s where %s" % (old, is_old) %}
    {% for repair in survey.get("repairs", []) %}
        {% do dbt_freshness._try_statements(repair, commit=true) %}
    {% endfor %}
    {% do dbt_freshness._clean_problems() %}

    {% set statements %}
        {{ dbt_freshness._complete_tables(
            dbt_freshness._state_schema(),
            dict(tables, freshness_state_tables={"columns": old_columns}),
            survey,
        ) }}
        {{ dbt_freshness._store(
            "declarations",
            "select %s %s and unique_id is not null" % (declared | join(", "), old_rows),
        ) }}
        update {{ state("declarations") }} set registered_at = {{ now }}
        where registered_at is null;
        {{ dbt_freshness._store("cursors", "select %s %s" % (cursors | join(", "), old_rows)) }}
        {{ dbt_freshness._store(
            "unfinished",
            "select fqn, unfinished_fresh_at %s and unfinished_fresh_at is not null" % old_rows,
        ) }}

        {# The old edges passed on no unknown age. The past keeps them, and copies take over. #}
        update {{ edges }} set is_live = true
        where edge_key is null and fqn in (select fqn from {{ old }} where is_view);
        update {{ edges }} set
            is_live = coalesce(is_live, false), skips_unknown = true, edge_key = '',
            valid_to = coalesce(valid_to, {{ now }})
        where edge_key is null;
        insert into {{ edges }} (fqn, parent_fqn, gate_fqn, is_live, edge_key, valid_from)
        select fqn, parent_fqn, gate_fqn, is_live, edge_key, valid_to
        from {{ edges }}
        where fqn not in (select fqn from {{ edges }} where skips_unknown is null);

        {# The old head dropped a table's last build once a report had followed it. #}
        {{ dbt_freshness._store_head(
            "(select settled_id from %s)" % state("environment"),
            "select fqn from %s where not %s" % (state("head"), dbt_freshness._is_ours()),
        ) }}

        delete from {{ state("views") }};
        {{ dbt_freshness._replace_old_views() }}
        update {{ state("environment") }} set format_version = 2;
        {# A view that could not be replaced, being disabled, must not show frozen verdicts. #}
        delete from {{ old }};
    {% endset %}
    {% set error = dbt_freshness._change_state(statements) %}
    {% if not error %}
        {% do dbt_freshness._try_statements("drop table %s;" % old, commit=true) %}
    {% endif %}
    {{ return(error) }}
{% endmacro %}


{# Statements that replace the views in place, whether or not this run has selected them: the old
   ones would misread the state. A hook is no model and may not call `ref`, so the answers of such
   calls are written into their code. #}
{% macro _replace_old_views() %}
    {% set views = graph.nodes.values() | selectattr("package_name", "eq", "dbt_freshness")
        | selectattr("resource_type", "eq", "model") | list %}
    {% set relations, existing = {}, [] %}
    {% set about_the_model = "\\w+[.](_view_config|_needs_query)[(].*?[)]" %}
    {% for view in views %}
        {% do existing.append(adapter.get_relation(view.database, view.schema, view.alias)) %}
    {% endfor %}
    {# Each round takes the views whose parents have been replaced. #}
    {% for _ in (views if existing | select | list else []) %}
        {% for view in views if view.unique_id not in relations
            and not view.depends_on.nodes | reject("in", relations) | list %}
            {% set relation = api.Relation.create(view.database, view.schema, view.alias) %}
            {% do relations.update({view.unique_id: relation}) %}
            {% set code = [modules.re.sub(about_the_model, "' '", view.raw_code)] %}
            {% for id in view.depends_on.nodes %}
                {% do code.append(code[-1] | replace(
                    'ref("%s").render()' % graph.nodes[id].name, tojson(relations[id] | string)
                )) %}
            {% endfor %}
            {{ dbt_freshness._replace_view(
                relation, render(code[-1]), view.config.meta.get("is_heavy")
            ) }}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# A stored `problem` as it may be shown. Format 1 wrote ones of these three shapes that quote the
   engine, and so perhaps a row. Another target may still do so. #}
{% macro _shown_problem(column) -%}
    case
        when
            {{ column }} like 'it cannot be read (%'
            or {{ column }} like 'reading % failed (%'
            or {{ column }} like '% is of type %(%''%, not a time. For an epoch%'
        then 'its times could not be read.'
        else {{ column }}
    end
{%- endmacro %}


{# Remove those texts from where they are stored. A role that may only insert is told how. #}
{% macro _clean_problems() %}
    {% set shown = dbt_freshness._shown_problem("problem") %}
    {% for relation in [dbt_freshness._ledger(), dbt_freshness._state("head")] %}
        {% set count = dbt_freshness._attempt(
            ["select count(*) from %s where problem <> %s" % (relation, shown)]
        )[0].value | int %}
        {% set update %}
            update {{ relation }} set problem = {{ shown }} where problem <> {{ shown }};
        {% endset %}
        {% set error = count and dbt_freshness._try_statements(update, commit=true) %}
        {% if error %}
            {% do dbt_freshness._run().outbox.warnings.append(
                "%d rows of %s quote a database error, which may hold a row's value (%s)."
                % (count, relation, error)
                ~ " The views hide it. To remove it, have the table's owner run: "
                ~ update.split() | join(" ")
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
