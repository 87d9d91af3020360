"""Pull requests and their reviews."""

from .. import views
from ..contract import Breach, Json
from ..git_store import FileChange
from ..model import LineComment, Pull, Refused, Review
from .call import Call, operation, text_of
from .issues import react_to, reactions_to, selected

MAX_LISTED_FILES = 3000


def pull_of(call: Call) -> Pull:
    return call.repo.pull(call.path["pull_number"])


def line_comment_of(call: Call) -> LineComment:
    return call.repo.line_comment(call.path["comment_id"])[1]


def check_anchor(comment: Json, changes: list[FileChange]) -> None:
    change = next((change for change in changes if change.path == comment["path"]), None)
    if change is None:
        raise Refused(422, "Path could not be resolved")
    if "LEFT" in (comment.get("side"), comment.get("start_side")) or "line" not in comment:
        raise Breach("this fake anchors comments by their lines in the new file only")
    first, last = comment.get("start_line"), comment["line"]
    if first is not None and first >= last:
        raise Refused(422, "The start line must precede the end line")
    if not any(last in hunk and (first or last) in hunk for hunk in change.hunks()):
        raise Refused(422, "The lines must be part of the diff, in one hunk")
    if "```suggestion\n" in comment["body"] and change.deletes_within(first or last, last):
        raise Breach("nobody can commit a suggestion whose range spans a deleted line")


@operation("pulls/list")
def list_pulls(call: Call) -> list[Json]:
    return [views.listed_pull(call.repo, pull) for pull in selected(call, call.repo.pulls())]


@operation("pulls/get")
def get_pull(call: Call) -> Json:
    return views.pull(call.repo, pull_of(call))


@operation("pulls/list-files")
def list_files(call: Call) -> list[Json]:
    return [views.file(change) for change in call.page(call.repo.changes(pull_of(call))[:MAX_LISTED_FILES])]


@operation("pulls/list-reviews")
def list_reviews(call: Call) -> list[Json]:
    return [views.review(review) for review in call.page(pull_of(call).reviews)]


@operation("pulls/create-review")
def create_review(call: Call) -> Json:
    """One bad comment refuses the whole review."""
    pull, commit, comments = pull_of(call), call.body.get("commit_id"), call.body.get("comments", [])
    if call.body.get("event") != "COMMENT" or not commit:
        raise Breach("docent's reviews only comment, and name their commit")
    if not call.repo.git.contains(pull.head, commit):
        raise Refused(422, "The commit is not part of the pull request")
    for comment in comments:
        check_anchor(comment, call.repo.changes(pull, commit))

    hub = call.hub
    review = Review(
        id=hub.new_id(), author=hub.bot, body=text_of(call.body), state="COMMENTED", commit=commit
    )
    pull.line_comments += [
        LineComment(
            id=hub.new_id(),
            author=hub.bot,
            body=text_of(comment),
            review=review,
            path=comment["path"],
            start_line=comment.get("start_line"),
            line=comment["line"],
        )
        for comment in comments
    ]
    pull.reviews.append(review)
    hub.announce_review(call.repo, pull, review, "submitted")
    return views.review(review)


@operation("pulls/update-review")
def update_review(call: Call) -> Json:
    review = call.pick(pull_of(call).reviews, "review_id")
    call.require_own(review)
    review.rewrite(text_of(call.body))
    return views.review(review)


@operation("pulls/list-review-comments")
def list_line_comments(call: Call) -> list[Json]:
    recent = [each for each in pull_of(call).line_comments if each.updated_at >= call.query.get("since", "")]
    return [views.line_comment(comment) for comment in call.page(recent)]


@operation("pulls/list-comments-for-review")
def list_comments_of_review(call: Call) -> list[Json]:
    review = call.pick(pull_of(call).reviews, "review_id")
    comments = [comment for comment in pull_of(call).line_comments if comment.review is review]
    return [views.line_comment(comment) for comment in call.page(comments)]


@operation("pulls/delete-review-comment")
def delete_review_comment(call: Call) -> None:
    comment = call.pick((each for pull in call.repo.pulls() for each in pull.line_comments), "comment_id")
    call.require_own(comment)
    for pull in call.repo.pulls():
        pull.line_comments = [each for each in pull.line_comments if each is not comment]


@operation("pulls/get-review-comment")
def get_line_comment(call: Call) -> Json:
    return views.line_comment(line_comment_of(call))


@operation("pulls/update-review-comment")
def update_line_comment(call: Call) -> Json:
    comment = line_comment_of(call)
    call.require_own(comment)
    comment.rewrite(text_of(call.body))
    return views.line_comment(comment)


@operation("pulls/get-review")
def get_review(call: Call) -> Json:
    return views.review(call.pick(pull_of(call).reviews, "review_id"))


@operation("pulls/create-reply-for-review-comment")
def reply(call: Call) -> Json:
    pull, replies = pull_of(call), {line_comment_of(call).id: text_of(call.body)}
    call.hub.review(call.repo, pull, call.hub.bot, "COMMENTED", "", replies)
    return views.line_comment(pull.line_comments[-1])


@operation("reactions/create-for-pull-request-review-comment")
def react_to_line_comment(call: Call) -> Json:
    return react_to(call, line_comment_of(call))


@operation("reactions/list-for-pull-request-review-comment")
def list_line_reactions(call: Call) -> list[Json]:
    return reactions_to(call, line_comment_of(call))
