"""What a token may do, and which events an installation gets."""

from .model import Grant, Pull, Refused, Repository

FORBIDDEN = "Resource not accessible by integration"
LEVELS = {None: 0, "read": 1, "write": 2}

# By the start of an operation's id; the first that fits. The description says this in prose only.
OPERATIONS = {
    "actions/": "actions",
    "checks/": "checks",
    "git/": "contents",
    "issues/": "issues",
    "pulls/": "pull_requests",
    "reactions/create-for-issue": "issues",
    "reactions/create-for-pull-request": "pull_requests",
    "reactions/list-for-issue": "issues",
    "reactions/list-for-pull-request": "pull_requests",
    "repos/get-branch": "contents",
    "repos/get-content": "contents",
    "repos/": "metadata",
}
# An event also needs a subscription, except those of checks.
EVENTS = {
    "check_run": "checks",
    "check_suite": "checks",
    "issue_comment": "issues",
    "issues": "issues",
    "merge_group": "merge_queues",
    "pull_request": "pull_requests",
    "pull_request_review": "pull_requests",
    "pull_request_review_comment": "pull_requests",
    "push": "contents",
    "repository": "metadata",
    "workflow_run": "actions",
}


def covers(held: dict[str, str], name: str, level: str) -> bool:
    return LEVELS[held.get(name)] >= LEVELS[level]


def permission_for(operation: str) -> str:
    return next(name for start, name in OPERATIONS.items() if operation.startswith(start))


def hears(permissions: dict[str, str], events: list[str], event: str) -> bool:
    if event.startswith("check_"):
        return covers(permissions, "checks", "write")
    return event in events and covers(permissions, EVENTS[event], "read")


def require(grant: Grant, repo: Repository, name: str, level: str) -> None:
    """Any token can read a public repository that is not its own."""
    if not grant.reaches(repo):
        if repo.private:
            raise Refused(404, "Not Found")
        if level == "write":
            raise Refused(403, FORBIDDEN)
    elif not covers({"metadata": "read"} | grant.permissions, name, level):
        raise Refused(403, FORBIDDEN, {"X-Accepted-GitHub-Permissions": f"{name}={level}"})
    if level == "write" and repo.archived:
        raise Refused(403, "Repository was archived so is read-only")


def require_push(grant: Grant, repo: Repository, pull: Pull) -> None:
    """Who can write to a repository can push to a fork's branch while its open pull request allows edits."""
    require(grant, repo, "contents", "write")
    if pull.fork_deleted:
        raise Refused(404, "Not Found")
    if pull.home is not repo and not (pull.maintainer_can_modify and pull.state == "open"):
        raise Refused(403, FORBIDDEN)
