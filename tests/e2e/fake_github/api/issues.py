"""Issues, with the comments, reactions and labels that pull requests share."""

from .. import views
from ..contract import Json
from ..model import Comment, Issue, Refused
from .call import Call, operation, text_of


def issue_of(call: Call) -> Issue:
    return call.repo.issue(call.path["issue_number"])


def selected[T: Issue](call: Call, issues: list[T]) -> list[T]:
    state, creator = call.query.get("state", "open"), call.query.get("creator", "").lower()
    found = [
        issue
        for issue in issues
        if state in ("all", issue.state) and creator in ("", views.user(issue.author)["login"].lower())
    ]
    return call.page(found if call.query.get("direction") == "asc" else found[::-1])


@operation("issues/list-for-repo")
def list_issues(call: Call) -> list[Json]:
    return [views.issue(call.repo, issue) for issue in selected(call, list(call.repo.issues.values()))]


@operation("issues/get")
def get_issue(call: Call) -> Json:
    return views.issue(call.repo, issue_of(call))


@operation("issues/create")
def create_issue(call: Call) -> Json:
    return views.issue(
        call.repo, call.hub.open_issue(call.repo, call.hub.bot, call.body["title"], text_of(call.body))
    )


@operation("issues/update")
def update_issue(call: Call) -> Json:
    body = text_of(call.body, of_issue=True) if "body" in call.body else None
    call.hub.edit(call.repo, issue_of(call), call.hub.bot, call.body.get("title"), body)
    if "state" in call.body:
        call.hub.set_open(call.repo, issue_of(call), call.hub.bot, call.body["state"] == "open")
    return views.issue(call.repo, issue_of(call))


@operation("issues/list-comments")
def list_comments(call: Call) -> list[Json]:
    recent = [
        comment for comment in issue_of(call).comments if comment.updated_at >= call.query.get("since", "")
    ]
    return [views.post(comment) for comment in call.page(recent)]


@operation("issues/create-comment")
def create_comment(call: Call) -> Json:
    return views.post(call.hub.comment(call.repo, issue_of(call), call.hub.bot, text_of(call.body)))


@operation("issues/get-comment")
def get_comment(call: Call) -> Json:
    return views.post(call.repo.comment(call.path["comment_id"])[1])


@operation("issues/update-comment")
def update_comment(call: Call) -> Json:
    call.require_own(call.repo.comment(call.path["comment_id"])[1])
    return views.post(call.hub.edit_comment(call.repo, call.path["comment_id"], text_of(call.body)))


@operation("issues/delete-comment")
def delete_comment(call: Call) -> None:
    call.require_own(call.repo.comment(call.path["comment_id"])[1])
    call.hub.delete_comment(call.repo, call.path["comment_id"])


@operation("reactions/create-for-issue-comment")
def react(call: Call) -> Json:
    return react_to(call, call.repo.comment(call.path["comment_id"])[1])


def react_to(call: Call, comment: Comment) -> Json:
    reactions, content = comment.reactions, call.body["content"]
    call.status = 200 if content in reactions else 201
    return {
        "id": reactions.setdefault(content, call.hub.new_id()),
        "content": content,
        "user": views.user(call.hub.bot),
    }


@operation("reactions/list-for-issue-comment")
def list_reactions(call: Call) -> list[Json]:
    return reactions_to(call, call.repo.comment(call.path["comment_id"])[1])


def reactions_to(call: Call, comment: Comment) -> list[Json]:
    bot = views.user(call.hub.bot)
    return call.page(
        [{"id": number, "content": content, "user": bot} for content, number in comment.reactions.items()]
    )


@operation("issues/list-labels-on-issue")
def list_labels(call: Call) -> list[Json]:
    return [views.label(call.repo, name) for name in call.page(issue_of(call).labels)]


@operation("issues/add-labels")
def add_labels(call: Call) -> list[Json]:
    for name in call.body["labels"]:
        call.hub.add_label(call.repo, issue_of(call), call.hub.bot, name)
    return [views.label(call.repo, name) for name in issue_of(call).labels]


@operation("issues/remove-label")
def remove_label(call: Call) -> list[Json]:
    labels = issue_of(call).labels
    if call.path["name"] not in labels:
        raise Refused(404, "Label does not exist")
    labels.remove(call.path["name"])
    return [views.label(call.repo, name) for name in labels]
