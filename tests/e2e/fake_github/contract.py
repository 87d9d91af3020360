"""GitHub's OpenAPI description, which every request, reply and delivery is held to."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jsonschema import Draft7Validator, ValidationError, validators
from jsonschema.exceptions import best_match

Json = dict[str, Any]

BLANKS: Json = {
    "null": None,
    "string": "",
    "integer": 0,
    "number": 0,
    "boolean": False,
    "array": [],
    "object": {},
}
BLANK_FORMATS = {"date-time": "2020-01-01T00:00:00Z", "uri": "https://unused.invalid/"}


class Breach(Exception):
    """Something departs from the description."""


@dataclass
class Operation:
    name: str
    method: str
    path: str
    query: Json
    body: Json | None
    replies: Json

    def __post_init__(self) -> None:
        spanning = re.sub(r"\{(path|ref)\}$", r"(?P<\1>.+)", self.path)
        numeric = re.sub(r"\{(\w+_(?:id|number))\}", r"(?P<\1>[0-9]+)", spanning)
        self.pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", numeric))


def types_of(schema: Json) -> list[str]:
    declared = schema.get("type", "object")
    return [declared] if isinstance(declared, str) else declared


def blank(schema: Json) -> Any:
    if "enum" in schema:
        return schema["enum"][0]
    if "type" not in schema and "anyOf" in schema:
        return blank(schema["anyOf"][0])
    kind = types_of(schema)[0]
    return BLANK_FORMATS.get(schema.get("format", ""), "") if kind == "string" else BLANKS[kind]


def completed(schema: Json, value: Any) -> Any:
    """`value` with a blank for each required field it lacks: the dozens of links and counts nobody reads."""
    for part in schema.get("allOf", []):
        value = completed(part, value)
    if isinstance(value, list | dict) and "anyOf" in schema:
        kind = "array" if isinstance(value, list) else "object"
        fitting = [part for part in schema["anyOf"] if kind in types_of(part)]
        known = (lambda part: len(part.get("properties", {}).keys() & value)) if kind == "object" else len
        value = completed(max(fitting, key=known, default={}), value)
    if isinstance(value, list):
        return [completed(schema.get("items", {}), item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = schema.get("properties", {})
    missing = {name: blank(fields.get(name, {})) for name in schema.get("required", []) if name not in value}
    return {name: completed(fields.get(name, {}), item) for name, item in (value | missing).items()}


VALID_FIELDS: set[tuple[int, int]] = set()


def check_new_fields(validator: Any, fields: Json, value: Any, _schema: Json) -> Iterator[ValidationError]:
    """`properties`, but once for each value: a pull request's hundreds of fields hardly ever change."""
    for name, item in value.items() if isinstance(value, dict) else ():
        if name in fields and (key := (id(fields[name]), hash(repr(item)))) not in VALID_FIELDS:
            errors = list(validator.descend(item, fields[name], path=name, schema_path=name))
            yield from errors
            if not errors:
                VALID_FIELDS.add(key)


Validator = validators.extend(Draft7Validator, {"properties": check_new_fields})


def check(schema: Json, value: Any, what: str) -> None:
    if error := best_match(Validator(schema).iter_errors(value)):
        raise Breach(f"{what}, at {error.json_path}: {error.message[-300:]}")


class Contract:
    def __init__(self, file: Path) -> None:
        distilled = json.loads(file.read_bytes())
        self.graphql_file = file.with_suffix(".graphql")
        self._schemas = distilled["schemas"]
        self._link(distilled)
        self._events, self._error = distilled["events"], distilled["error"]
        self._operations = [Operation(name, **spec) for name, spec in distilled["operations"].items()]
        self._checked: dict[tuple[int, str], Any] = {}

    def _link(self, node: Any) -> None:
        """Puts each schema in the place of its references, which validates several times faster."""
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(child, dict) and "$ref" in child:
                node[key] = self._schemas[child["$ref"]]
            elif isinstance(child, dict | list):
                self._link(child)

    def find(self, method: str, path: str) -> tuple[Operation, dict[str, str]]:
        for operation in self._operations:
            if operation.method == method and (match := operation.pattern.fullmatch(path)):
                return operation, {name: unquote(value) for name, value in match.groupdict().items()}
        raise Breach("no such operation in this fake")

    def check_request(self, operation: Operation, query: dict[str, str], body: Any) -> None:
        for name, text in query.items():
            if name not in operation.query:
                raise Breach(f"{operation.name} has no parameter {name}")
            schema = operation.query[name]
            check(schema, int(text) if schema.get("type") == "integer" and text.isdigit() else text, name)
        if operation.body is None:
            if body:
                raise Breach(f"{operation.name} takes no body")
            return
        check(operation.body, {} if body is None else body, "the request")
        fields = operation.body.get("properties")
        if fields and (unknown := (body or {}).keys() - fields.keys()):
            raise Breach(f"{operation.name} has no field {sorted(unknown)}")

    def reply(self, operation: Operation, status: int, value: Any) -> Any:
        """Any operation can fail, though the description lists only some of the ways."""
        if status < 300 and str(status) not in operation.replies:
            raise Breach(f"{operation.name} never answers {status}")
        schema = operation.replies.get(str(status)) or (self._error if status >= 300 else None)
        return None if schema is None else self._conforming(schema, value, f"the {status} reply")

    def delivery(self, event: str, payload: Json) -> Any:
        name = "-".join(filter(None, (event, payload.get("action")))).replace("_", "-")
        return self._conforming(self._events[name], payload, f"the {name} delivery")

    def _conforming(self, schema: Json, value: Any, what: str) -> Any:
        if isinstance(value, list) and "items" in schema:
            return [self._conforming(schema["items"], item, what) for item in value]
        key = id(schema), json.dumps(value)
        if key not in self._checked:
            whole = completed(schema, value)
            check(schema, whole, what)
            self._checked[key] = whole
        return self._checked[key]
