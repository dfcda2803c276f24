"""Hundreds of dbt invocations share a test process. This spares them work that never differs."""

import gc

import jinja2
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.tests import enable_test_caching


def speed_up_dbt():
    enable_test_caching()  # dbt's own: it parses each macro once.
    gc.set_threshold(100_000)
    _compile_each_template_once()
    # A label for a log line, for which dbt reads the source of every frame on pytest's deep stack.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")


def _compile_each_template_once():
    """dbt keeps the code of macros, but not that of models and hooks."""
    compiled = {}

    def compile_once(environment, source):
        key = (type(environment), environment.undefined is jinja2.Undefined, source)
        if key not in compiled:
            compiled[key] = jinja2.Environment.compile(environment, source)
        return compiled[key]

    MacroFuzzEnvironment.compile = compile_once
