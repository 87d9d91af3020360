"""What GitHub Actions does."""

import io
import zipfile
from pathlib import Path

from .. import views
from ..hub import Hub
from ..model import Artifact, Repository, WorkflowRun
from .actions import action


def announce_run(hub: Hub, repo: Repository, run: WorkflowRun, what: str) -> None:
    payload = {"action": what, "workflow": None, "workflow_run": views.workflow_run(repo, run)}
    hub.announce(repo, run.pull.author, "workflow_run", payload)


def run_of(repo: Repository, run: int) -> WorkflowRun:
    return next(each for each in repo.workflow_runs if each.id == run)


@action
def start_run(hub: Hub, repo: Repository, number: int, workflow: str, event: str = "pull_request") -> int:
    pull = repo.pull(number)
    run = WorkflowRun(hub.new_id(), f".github/workflows/{workflow}", event, pull, pull.head)
    repo.workflow_runs.append(run)
    announce_run(hub, repo, run, "requested")
    return run.id


@action
def end_run(hub: Hub, repo: Repository, run: int, conclusion: str) -> None:
    """One that waits for a maintainer's approval ends at once, with "action_required"."""
    run_of(repo, run).conclusion = conclusion
    announce_run(hub, repo, run_of(repo, run), "completed")


@action
def repeat_run(hub: Hub, repo: Repository, run: int) -> None:
    """The artifacts of earlier attempts stay, as after "Re-run failed jobs"."""
    repeated = run_of(repo, run)
    repeated.attempt, repeated.conclusion = repeated.attempt + 1, None
    announce_run(hub, repo, repeated, "in_progress")


@action
def upload_artifact(
    hub: Hub, repo: Repository, run: int, name: str, file: str, expired: bool = False
) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(file, Path(file).name)
    run_of(repo, run).artifacts.append(Artifact(hub.new_id(), name, packed.getvalue(), expired))
