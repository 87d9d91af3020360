"""The model as GitHub's JSON. The contract adds the required fields that mean nothing here."""

from typing import Any

from .contract import Json
from .git_store import FileChange
from .model import (
    Account,
    Artifact,
    CheckRun,
    Comment,
    Installation,
    Issue,
    LineComment,
    Post,
    Pull,
    Repository,
    Review,
    WorkflowRun,
)

APP_ID, APP_SLUG = 31337, "docent-test"
GHOST = Account(10137, "ghost")


def user(account: Account | None) -> Json:
    account = account or GHOST
    return {"id": account.id, "login": account.login, "type": account.type}


def installation(installed: Installation) -> Json:
    return {
        "id": installed.id,
        "app_id": APP_ID,
        "app_slug": APP_SLUG,
        "account": user(installed.account),
        "suspended_at": installed.suspended_at,
    }


def repository_name(repo: Repository) -> Json:
    return {"id": repo.id, "name": repo.name, "full_name": repo.full_name, "private": repo.private}


def repository(repo: Repository) -> Json:
    return repository_name(repo) | {
        "owner": user(repo.owner),
        "default_branch": "main",
        "fork": repo.parent is not None,
        "archived": repo.archived,
        "visibility": "private" if repo.private else "public",
    }


def post(item: Post) -> Json:
    return {
        "id": item.id,
        "user": user(item.author),
        "body": item.body,
        # GitHub says this even of an organisation's private members, so nothing may rely on it.
        "author_association": "NONE",
        "created_at": item.created_at,
        "updated_at": item.updated_at,
    }


def label(repo: Repository, name: str) -> Json:
    return {"id": repo.labels[name], "name": name}


def thread(repo: Repository, item: Issue) -> Json:
    return post(item) | {
        "number": item.number,
        "title": item.title,
        "state": item.state,
        "closed_at": item.closed_at,
        "labels": [label(repo, name) for name in item.labels],
    }


def issue(repo: Repository, item: Issue) -> Json:
    marks = {"pull_request": {"merged_at": item.merged_at}} if isinstance(item, Pull) else {}
    return thread(repo, item) | {"comments": len(item.comments)} | marks


def listed_pull(repo: Repository, item: Pull) -> Json:
    return thread(repo, item) | {
        "draft": item.draft,
        "merged_at": item.merged_at,
        "base": {"ref": "main", "sha": item.base, "repo": repository(repo)},
        "head": {"ref": item.branch, "sha": item.head, "repo": repository(item.home)},
    }


def pull(repo: Repository, item: Pull) -> Json:
    return listed_pull(repo, item) | {
        "maintainer_can_modify": item.maintainer_can_modify,
        "merged": bool(item.merged_at),
        "changed_files": len(repo.changes(item)),
    }


def with_forks_deleted(repo: Repository, value: Any) -> Any:
    """GitHub sends null for a deleted fork, though its description forbids that. So this comes last."""
    if isinstance(value, list):
        return [with_forks_deleted(repo, item) for item in value]
    if not isinstance(value, dict):
        return value
    if "pull_request" in value and "action" in value:
        return value | {"pull_request": with_forks_deleted(repo, value["pull_request"])}
    if "head" in value and repo.pull(value["number"]).fork_deleted:
        return value | {"head": value["head"] | {"repo": None, "user": None}}
    return value


def file(change: FileChange) -> Json:
    marks = [line[:1] for line in (change.patch or "").split("\n")]
    optional = {"patch": change.patch, "previous_filename": change.previous_path}
    return {
        "filename": change.path,
        "status": change.status,
        "sha": change.blob,
        "additions": marks.count("+"),
        "deletions": marks.count("-"),
        "changes": marks.count("+") + marks.count("-"),
    } | {key: value for key, value in optional.items() if value}


def review(item: Review) -> Json:
    return post(item) | {
        "node_id": f"PRR_{item.id}",
        "state": item.state,
        "commit_id": item.commit,
        "submitted_at": item.created_at,
    }


def line_comment(item: LineComment) -> Json:
    reply = {"in_reply_to_id": item.reply_to.id} if item.reply_to else {}
    return (
        post(item)
        | reply
        | {
            "pull_request_review_id": item.review.id,
            "commit_id": item.review.commit,
            "original_commit_id": item.review.commit,
            "path": item.path,
            "start_line": item.start_line,
            "line": item.line,
            "side": "RIGHT",
        }
    )


def check_run(run: CheckRun) -> Json:
    shown = {key: value for key, value in run.fields.items() if key != "actions"}
    output = run.fields.get("output", {}) | {"annotations_count": len(run.annotations)}
    # GitHub lists no pull request from a fork, so nothing may rely on this.
    return shown | {
        "id": run.id,
        "output": output,
        "app": {"id": APP_ID, "slug": APP_SLUG},
        "pull_requests": [],
    }


def summary(item: Post) -> Json:
    """For the tests, which read plainer records than GitHub's."""
    shown = {
        "id": item.id,
        "author": user(item.author)["login"],
        "body": item.body or "",
        "edits": item.edits,
    }
    if isinstance(item, Comment):
        shown["reactions"] = list(item.reactions)
    if isinstance(item, LineComment):
        shown |= {
            "path": item.path,
            "first_line": item.start_line or item.line,
            "last_line": item.line,
            "resolved": item.resolved,
        }
    return shown


def workflow_run(repo: Repository, run: WorkflowRun) -> Json:
    """`pull_requests` stays empty, as it does for a fork."""
    return {
        "id": run.id,
        "run_attempt": run.attempt,
        "path": run.path,
        "event": run.event,
        "status": "completed" if run.conclusion else "in_progress",
        "conclusion": run.conclusion,
        "head_sha": run.head,
        "head_branch": run.pull.branch,
        "head_repository": repository_name(run.pull.home),
        "repository": repository_name(repo),
        "html_url": f"https://github.invalid/{repo.full_name}/actions/runs/{run.id}",
        "run_started_at": run.started_at,
    }


def artifact(item: Artifact) -> Json:
    return {
        "id": item.id,
        "name": item.name,
        "size_in_bytes": len(item.zip),
        "expired": item.expired,
        "created_at": item.created_at,
    }
