"""Workflow runs and their artifacts."""

import secrets
import time
from urllib.parse import urlencode

from .. import views
from ..contract import Json
from ..model import Refused
from .call import Call, operation

LINK_SECONDS = 60


@operation("actions/list-workflow-runs-for-repo")
def list_runs(call: Call) -> Json:
    shown = [views.workflow_run(call.repo, run) for run in reversed(call.repo.workflow_runs)]
    runs = [
        run for run in shown if all(call.query.get(key) in (None, run[key]) for key in ("event", "head_sha"))
    ]
    return {"total_count": len(runs), "workflow_runs": call.page(runs)}


@operation("actions/list-workflow-run-artifacts")
def list_artifacts(call: Call) -> Json:
    artifacts = call.pick(call.repo.workflow_runs, "run_id").artifacts
    return {
        "total_count": len(artifacts),
        "artifacts": [views.artifact(each) for each in call.page(artifacts)],
    }


@operation("actions/download-artifact")
def download(call: Call) -> None:
    artifact = call.pick((each for run in call.repo.workflow_runs for each in run.artifacts), "artifact_id")
    if call.path["archive_format"] != "zip":
        raise Refused(404, "Not Found")
    if artifact.expired:
        raise Refused(410, "Artifact has expired")
    signature = secrets.token_hex(16) + "/+="
    call.hub.downloads[signature] = artifact, time.time() + LINK_SECONDS
    call.headers["Location"] = f"{call.hub.url}/_storage?{urlencode({'sig': signature})}"
