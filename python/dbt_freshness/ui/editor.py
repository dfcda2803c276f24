"""One table's settings: as they are, as a change would judge its history, and saved."""

import json
import secrets
from contextlib import suppress
from typing import Any

from dbt_freshness.console.output import to_json
from dbt_freshness.dbt.calls import operation
from dbt_freshness.dbt.yaml_files import parse_mapping
from dbt_freshness.errors import DbtError, UsageError
from dbt_freshness.install.edits import ChangedFileError, Edit
from dbt_freshness.install.properties import check_is_own_yaml, settings_edits
from dbt_freshness.suggestions.proposals import propose
from dbt_freshness.target import Target
from dbt_freshness.ui import form

Answer = dict[str, Any]

_MOST_UNSAVED = 50


class Editor:
    def __init__(self, target: Target) -> None:
        self._target = target
        # Only a diff that was shown can be saved, so a request never names a file or its text.
        self._shown: dict[str, Edit] = {}

    def settings(self, fqn: str) -> Answer:
        table = self._as_it_is(fqn)
        node = table["declared"]
        return {
            "present": form.texts_of(table["typed"], table["in_force"]),
            "advice": self._advice(node["unique_id"]) if table["has_loads"] else {},
            "mistakes": form.beside_fields(table["mistakes"]),
            "set_in_code": dict.fromkeys(node["set_in_code"], node["original_file_path"]),
        }

    def preview(self, fqn: str, edited: dict[str, str]) -> Answer:
        if unknown := sorted(edited.keys() - form.FIELDS):
            raise UsageError(f"The form has no field {unknown[0]:.50}.")
        table = self._as_it_is(fqn)
        node, changes = table["declared"], form.changes_of(table["typed"], edited)
        if in_code := [key for key in changes if key in node["set_in_code"]]:
            raise UsageError(
                f"{node['original_file_path']} sets {in_code[0]} itself. Edit it there."
            )
        if not changes:
            raise UsageError("These are the present settings. Change a field first.")
        previewed = self._ask(fqn, changes=json.loads(to_json(changes)))
        answer = {"mistakes": form.beside_fields(previewed["mistakes"])}
        if not previewed["then"]:
            return answer

        project = self._target.project
        edits = settings_edits(project, [(node, changes)])
        if not edits:
            raise UsageError("The table's YAML says this already, and dbt_project.yml outranks it.")
        [edit], key = edits, secrets.token_hex(8)
        self._shown = dict([*self._shown.items(), (key, edit)][-_MOST_UNSAVED:])
        return answer | {
            "now": previewed["now"],
            "then": previewed["then"],
            "changed": list(changes),
            "unique_id": node["unique_id"],
            "file": edit.name(project.root),
            "diff": edit.diff(project.root, context=3)[2:],
            "key": key,
        }

    def save(self, key: str) -> Answer:
        if key not in self._shown:
            raise ChangedFileError("This diff is saved already, or too old. Preview again.")
        check_is_own_yaml(self._target.project, self._shown[key].path)
        self._shown[key].save()
        return {"file": self._shown.pop(key).name(self._target.project.root)}

    def _as_it_is(self, fqn: str) -> Answer:
        self._target.check_reachable()
        # dbt keeps its parse between calls, and the files may have been edited since.
        self._target.dbt.capture("parse", "--no-write-json")
        table = self._ask(fqn)
        return table | {"typed": parse_mapping(table["declared"]["meta_yaml"], "meta")}

    def _ask(self, fqn: str, **arguments: object) -> Answer:
        printing = operation("_print_settings", fqn=fqn, **arguments)
        answers: list[Answer] = self._target.dbt.answers("settings", *printing)
        if not answers:
            raise UsageError(
                f"This project does not declare {fqn:.200}. Add it as a source, and run dbt."
            )
        return answers[0]

    def _advice(self, unique_id: str) -> Answer | None:
        """None if its loads cannot be read, as with a bad time column."""
        with suppress(DbtError):
            [proposal] = propose(self._target.dbt, select=[unique_id])
            return {
                field: {
                    "text": form.as_text(field, advised.value),
                    "evidence": advised.remark,
                    "is_filled_in": not proposal.is_chosen_already(field.partition(".")[0]),
                }
                for field, advised in form.by_field(proposal.settings).items()
            }
        return None
