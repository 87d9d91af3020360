"""What people do in a repository."""

from typing import Any

from .. import views
from ..contract import Json
from ..hub import Hub
from ..model import Account, Pull, Repository, timestamp
from .actions import action

MAIN = "refs/heads/main"


def move_main(hub: Hub, repo: Repository, by: Account | None, tip: str) -> None:
    before, repo.tip = repo.tip, tip
    hub.announce(repo, by, "push", {"ref": MAIN, "before": before, "after": tip})


@action
def commit(hub: Hub, repo: Repository, by: Account, files: Json) -> str:
    move_main(hub, repo, by, repo.git.commit(MAIN, repo.tip, files))
    return repo.tip


@action
def open_pull(
    hub: Hub, repo: Repository, by: Account, title: str, body: str, files: Json, draft: bool, owner: str = ""
) -> int:
    """The branch is in the repository or the fork of `owner`, who is the author unless named."""
    holder = hub.account(owner, "Organization") if owner else by
    number = len(repo.issues) + 1
    pull = Pull(
        id=hub.new_id(),
        number=number,
        author=by,
        title=title,
        body=body or None,
        base=repo.tip,
        head="",
        home=repo if holder is repo.owner else hub.fork(repo, holder),
        draft=draft,
    )
    pull.head = repo.git.commit(pull.ref, repo.tip, files)
    repo.issues[number] = pull
    hub.announce_thread(repo, pull, by, "opened")
    return number


@action
def push(hub: Hub, repo: Repository, number: int, files: Json, force: bool) -> str:
    pull = repo.pull(number)
    hub.move_head(repo, pull, pull.author, repo.git.commit(pull.ref, repo.tip if force else pull.head, files))
    return pull.head


@action
def mark_ready(hub: Hub, repo: Repository, number: int) -> None:
    pull = repo.pull(number)
    pull.draft = False
    hub.announce_thread(repo, pull, pull.author, "ready_for_review")


@action
def delete_fork(hub: Hub, repo: Repository, number: int) -> None:
    repo.pull(number).fork_deleted = True


@action
def allow_edits(hub: Hub, repo: Repository, number: int, allowed: bool) -> None:
    repo.pull(number).allows_edits = allowed


@action
def protect_branch(hub: Hub, repo: Repository, number: int) -> None:
    pull = repo.pull(number)
    pull.home.protected.add(pull.branch)


@action
def enqueue(hub: Hub, repo: Repository, by: Account, number: int) -> str:
    """Puts a pull request into an empty merge queue, and returns the commit that is to be checked."""
    ref = f"refs/heads/gh-readonly-queue/main/pr-{number}-{repo.tip}"
    head = repo.git.merge(ref, repo.tip, repo.pull(number).head)
    group = {"head_sha": head, "head_ref": ref, "base_sha": repo.tip, "base_ref": MAIN}
    hub.announce(repo, by, "merge_group", {"action": "checks_requested", "merge_group": group})
    return head


@action
def merge(hub: Hub, repo: Repository, by: Account, number: int) -> None:
    pull = repo.pull(number)
    pull.merged_at = timestamp()
    move_main(hub, repo, by, repo.git.merge(MAIN, repo.tip, pull.head))
    hub.set_open(repo, pull, by, is_open=False)


@action
def review(
    hub: Hub, repo: Repository, by: Account, number: int, state: str, body: str, replies: list[Any]
) -> int:
    """`replies` are pairs: a thread's first comment, and a text."""
    return hub.review(repo, repo.pull(number), by, state.upper(), body, dict(replies)).id


@action
def edit_review(hub: Hub, repo: Repository, number: int, review: int, body: str) -> None:
    pull = repo.pull(number)
    edited = next(each for each in pull.reviews if each.id == review)
    hub.announce_review(repo, pull, edited, "edited", changes=edited.rewrite(body))


@action
def reply(hub: Hub, repo: Repository, by: Account, comment: int, body: str) -> int:
    pull = repo.line_comment(comment)[0]
    hub.review(repo, pull, by, "COMMENTED", "", {comment: body})
    return pull.line_comments[-1].id


@action
def edit_reply(hub: Hub, repo: Repository, comment: int, body: str) -> None:
    pull, edited = repo.line_comment(comment)
    hub.announce_line_comment(repo, pull, edited, "edited", changes=edited.rewrite(body))


@action
def set_resolved(hub: Hub, repo: Repository, comment: int, resolved: bool) -> None:
    repo.line_comment(comment)[1].resolved = resolved


@action
def rerun(hub: Hub, repo: Repository, by: Account, number: int, button: str) -> None:
    """`button` is "run" or "suite" for GitHub's own links, or else the identifier of one of the App's."""
    head = repo.pull(number).head
    run = [run for run in repo.check_runs if run.fields["head_sha"] == head][-1]
    shown = views.check_run(run)
    if button == "suite":
        suite = {key: shown[key] for key in ("head_sha", "app", "pull_requests")}
        hub.announce(repo, by, "check_suite", {"action": "rerequested", "check_suite": suite})
    elif button == "run":
        hub.announce(repo, by, "check_run", {"action": "rerequested", "check_run": shown})
    else:
        if button not in (offered["identifier"] for offered in run.fields.get("actions", [])):
            raise LookupError(f"the check run has no button {button}")
        pressed = {
            "action": "requested_action",
            "check_run": shown,
            "requested_action": {"identifier": button},
        }
        hub.announce(repo, by, "check_run", pressed)


@action
def open_issue(hub: Hub, repo: Repository, by: Account, title: str, body: str) -> int:
    return hub.open_issue(repo, by, title, body).number


@action
def edit(
    hub: Hub, repo: Repository, by: Account, number: int, title: str | None = None, body: str | None = None
) -> None:
    hub.edit(repo, repo.issue(number), by, title, body)


@action
def set_open(hub: Hub, repo: Repository, by: Account, number: int, is_open: bool) -> None:
    hub.set_open(repo, repo.issue(number), by, is_open)


@action
def add_label(hub: Hub, repo: Repository, by: Account, number: int, name: str) -> None:
    hub.add_label(repo, repo.issue(number), by, name)


@action
def comment(hub: Hub, repo: Repository, by: Account, number: int, body: str) -> int:
    return hub.comment(repo, repo.issue(number), by, body).id


@action
def edit_comment(hub: Hub, repo: Repository, comment: int, body: str) -> None:
    hub.edit_comment(repo, comment, body)


@action
def delete_comment(hub: Hub, repo: Repository, comment: int) -> None:
    hub.delete_comment(repo, comment)
