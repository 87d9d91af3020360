"""Check runs."""

from .. import views
from ..contract import Json
from ..model import CheckRun, Refused, timestamp
from .call import Call, operation

# The description has these two in prose only.
MAX_OUTPUT_BYTES = 65535
MAX_ANNOTATION_TITLE = 255


def apply(run: CheckRun, fields: Json) -> Json:
    output = dict(fields.get("output", {}))
    annotations = output.pop("annotations", [])
    if fields.get("status") == "completed" and not fields.get("conclusion"):
        raise Refused(422, "A completed check run needs a conclusion")
    if any(len(output.get(key, "").encode()) > MAX_OUTPUT_BYTES for key in ("summary", "text")):
        raise Refused(422, f"Only {MAX_OUTPUT_BYTES} bytes are allowed")
    if any(len(annotation.get("title", "")) > MAX_ANNOTATION_TITLE for annotation in annotations):
        raise Refused(422, f"Only {MAX_ANNOTATION_TITLE} characters are allowed")

    run.annotations += annotations
    run.fields |= fields | {"output": run.fields.get("output", {}) | output}
    if fields.get("conclusion"):
        run.fields |= {"status": "completed", "completed_at": timestamp()}
    elif "status" in fields:
        run.fields |= {"conclusion": None, "completed_at": None}
    return views.check_run(run)


@operation("checks/create")
def create_run(call: Call) -> Json:
    run = CheckRun(call.hub.new_id(), {"status": "queued", "conclusion": None, "started_at": timestamp()})
    reply = apply(run, call.body)
    call.repo.check_runs.append(run)
    return reply


@operation("checks/update")
def update_run(call: Call) -> Json:
    return apply(call.pick(call.repo.check_runs, "check_run_id"), call.body)


@operation("checks/get")
def get_run(call: Call) -> Json:
    return views.check_run(call.pick(call.repo.check_runs, "check_run_id"))


@operation("checks/list-for-ref")
def list_runs(call: Call) -> Json:
    runs = [
        run
        for run in reversed(call.repo.check_runs)
        if run.fields["head_sha"] == call.path["ref"]
        and call.query.get("check_name") in (None, run.fields["name"])
    ]
    if call.query.get("filter") != "all":
        runs = runs[:1]
    return {"total_count": len(runs), "check_runs": [views.check_run(run) for run in call.page(runs)]}
