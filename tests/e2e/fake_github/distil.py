"""Usage: python -m fake_github.distil OPENAPI OUTPUT

Cuts GitHub's 13 MB OpenAPI description down to what the fake serves and sends, as plain JSON Schema.
"""

import json
import sys
from pathlib import Path
from typing import Any

from .api import HANDLERS
from .contract import Json

EVENTS = (
    "check-run",
    "check-suite",
    "installation",
    "issue",
    "merge-group",
    "ping",
    "pull-request",
    "push",
    "repository",
    "workflow-run",
)
KEYWORDS = {"type", "enum", "required", "format", "pattern", "minimum", "maximum"} | {
    f"{bound}{measure}" for bound in ("min", "max") for measure in ("Length", "Items")
}


class Distiller:
    def __init__(self, description: Json) -> None:
        self.description = description
        self.schemas: Json = {}

    def resolve(self, node: Json) -> Json:
        if "$ref" not in node:
            return node
        _, _, section, name = node["$ref"].split("/")
        return self.resolve(self.description["components"][section][name])

    def schema(self, node: Json) -> Json:
        if "$ref" in node:
            name = node["$ref"].rpartition("/")[2]
            if name not in self.schemas:
                self.schemas[name] = self.schema(self.resolve(node))
            plain: Json = {"$ref": name}
        else:
            plain = {key: value for key, value in node.items() if key in KEYWORDS} | self.parts(node)
        if not node.get("nullable"):
            return plain
        if "type" not in plain or plain.keys() & {"enum", "anyOf", "allOf"}:
            return {"anyOf": [{"type": "null"}, plain]}
        return plain | {"type": ["null", plain["type"]]}

    def parts(self, node: Json) -> Json:
        parts: Json = {}
        for key, value in node.items():
            if key == "properties":
                parts[key] = {name: self.schema(part) for name, part in value.items()}
            elif key in ("items", "additionalProperties"):
                parts[key] = self.schema(value) if isinstance(value, dict) else value
            elif key in ("allOf", "anyOf", "oneOf"):
                # GitHub's alternatives overlap, so its own replies would fail a literal oneOf.
                parts[key.replace("one", "any")] = [self.schema(part) for part in value]
        return parts

    def content(self, holder: Json) -> Json | None:
        schema = self.resolve(holder).get("content", {}).get("application/json", {}).get("schema")
        return None if schema is None else self.schema(schema)

    def operation(self, method: str, path: str, spec: Json) -> Json:
        parameters = map(self.resolve, spec.get("parameters", []))
        return {
            "method": method.upper(),
            "path": path,
            "query": {p["name"]: self.schema(p["schema"]) for p in parameters if p["in"] == "query"},
            "body": self.content(spec.get("requestBody", {})),
            "replies": {status: self.content(reply) for status, reply in spec["responses"].items()},
        }

    def distil(self) -> dict[str, Any]:
        operations = {
            spec["operationId"]: self.operation(method, path, spec)
            for path, methods in self.description["paths"].items()
            for method, spec in methods.items()
            if spec["operationId"] in HANDLERS
        }
        if unknown := HANDLERS.keys() - operations.keys():
            sys.exit(f"GitHub has no such operations: {sorted(unknown)}")
        events = {
            name: self.content(hook["post"]["requestBody"])
            for name, hook in self.description["x-webhooks"].items()
            if name.startswith(EVENTS)
        }
        error = self.schema({"$ref": "#/components/schemas/basic-error"})
        return {"operations": operations, "events": events, "error": error, "schemas": self.schemas}


if __name__ == "__main__":
    source, output = map(Path, sys.argv[1:])
    output.write_text(json.dumps(Distiller(json.loads(source.read_bytes())).distil()))
