{% macro settle() %}
    {% do dbt_freshness._begin_operation("settle") %}
    {% do dbt_freshness._settle_or_fail() %}
    {# Where there are no transactions, a note that was stopped half-way is completed here. #}
    {% if dbt_freshness._fetch("select 1 from %s limit 1" % dbt_freshness._state("notes")) %}
        {% do dbt_freshness._change_notes("") %}
    {% endif %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}


{% macro _settle_or_fail() %}
    {% set error = dbt_freshness._settle(in_slices=true).error %}
    {% if error %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: the history in %s could not be settled (%s)."
            " Nothing was lost; try again."
            % (dbt_freshness._quoted(dbt_freshness._state_schema()), error)
        ) %}
    {% endif %}
{% endmacro %}
