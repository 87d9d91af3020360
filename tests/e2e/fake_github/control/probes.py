"""Wiring, faults, and what a test may look at."""

import base64
from typing import Any

from .. import views
from ..contract import Json
from ..faults import Fault
from ..hub import Hub
from ..lag import Replica
from ..model import CheckRun, Grant, Pull, Repository
from .actions import action


@action
def connect(hub: Hub, port: int, secret: str) -> None:
    hub.courier.port, hub.courier.secret = port, secret


@action
def hold_deliveries(hub: Hub) -> None:
    hub.courier.hold()


@action
def release_deliveries(hub: Hub, seed: int, repeats: int) -> int:
    return hub.courier.release(seed, repeats)


@action
def deliveries(hub: Hub) -> list[Json]:
    return [attempt | {"action": attempt["action"] or ""} for attempt in hub.courier.attempts]


@action
def payload(hub: Hub, guid: str) -> Json:
    return hub.courier.parcels[guid].payload


@action
def redeliver(hub: Hub, guid: str) -> None:
    hub.courier.send(hub.courier.parcels[guid])


@action
def fail(hub: Hub, **fault: Any) -> None:
    hub.faults.plan(Fault(**fault))


@action
def fail_at_random(hub: Hub, seed: int, rate: float, late_ms: int) -> None:
    hub.faults.fail_at_random(seed, rate, late_ms)


@action
def lag_reads(hub: Hub, repo: Repository, path: str, times: int, milliseconds: int) -> None:
    shared = [*hub.accounts.values(), *hub.repositories.values(), *(pull.home for pull in repo.pulls())]
    hub.lag.replica = Replica(repo, shared, path, times, milliseconds / 1000)


@action
def lags(hub: Hub) -> Json:
    return {"stale_reads": hub.lag.stale_reads, "late_writes": hub.lag.late_writes}


@action
def lift_faults(hub: Hub) -> None:
    hub.faults.lift()
    hub.lag.land(everything=True)


@action
def fault_hits(hub: Hub) -> int:
    return hub.faults.hits


@action
def revoke_tokens(hub: Hub) -> None:
    hub.credentials.valid.clear()


@action
def workflow_token(hub: Hub, repo: Repository, pull_requests: str) -> str:
    """A job's token is that of an installation too."""
    assert repo.installation
    permissions = {"contents": "read", "pull_requests": pull_requests}
    return hub.credentials.issue(Grant(repo.installation, permissions, [repo.id]))


@action
def issued_tokens(hub: Hub) -> list[str]:
    return list(hub.credentials.issued)


@action
def grants(hub: Hub) -> list[Json]:
    """What each token was good for, oldest first. `repository_ids` is null for all."""
    issued = hub.credentials.issued.values()
    return [{"permissions": each.permissions, "repository_ids": each.repository_ids} for each in issued]


@action
def requests(hub: Hub) -> list[Json]:
    return hub.requests


@action
def take_breaches(hub: Hub) -> list[str]:
    breaches, hub.breaches = hub.breaches, []
    return breaches


@action
def describe(hub: Hub, repo: Repository) -> Json:
    return {"full_name": repo.full_name, "installation": repo.installation.id if repo.installation else 0}


@action
def read_file(hub: Hub, repo: Repository, number: int, path: str) -> str:
    found = repo.git.read(repo.pull(number).head, path)
    assert found, f"no {path} in #{number}"
    return base64.b64encode(found[1]).decode()


def run_summary(run: CheckRun) -> Json:
    output = run.fields["output"]
    return {
        "name": run.fields["name"],
        "commit": run.fields["head_sha"],
        "status": run.fields["status"],
        "conclusion": run.fields["conclusion"] or "",
        "title": output.get("title", ""),
        "text": "\n".join(filter(None, (output.get("summary"), output.get("text")))),
        "annotations": len(run.annotations),
        "buttons": [button["identifier"] for button in run.fields.get("actions", [])],
    }


@action
def thread(hub: Hub, repo: Repository, number: int) -> Json:
    issue = repo.issue(number)
    shown = views.summary(issue) | {
        "title": issue.title,
        "open": issue.state == "open",
        "labels": issue.labels,
        "comments": [views.summary(comment) for comment in issue.comments],
    }
    if not isinstance(issue, Pull):
        return shown
    return shown | {
        "head": issue.head,
        "app_commits": issue.app_commits,
        "reviews": [views.summary(each) for each in issue.reviews if each.author is hub.bot and each.body],
        "peoples_reviews": [views.summary(each) for each in issue.reviews if each.author is not hub.bot],
        "line_comments": [
            views.summary(first)
            | {"replies": [views.summary(each) for each in issue.line_comments if each.reply_to is first]}
            for first in issue.threads()
        ],
        "check_runs": [run_summary(run) for run in repo.check_runs if run.fields["head_sha"] == issue.head],
    }


@action
def check_runs(hub: Hub, repo: Repository) -> list[Json]:
    return [run_summary(run) for run in repo.check_runs]
