"""The whole fake GitHub, and the changes that both people and the App can make to it."""

import itertools
import threading
from pathlib import Path

from . import views
from .contract import Breach, Contract, Json
from .courier import Courier, Parcel
from .credentials import Credentials
from .faults import Faults
from .lag import Lag
from .model import (
    Account,
    Artifact,
    Comment,
    Installation,
    Issue,
    LineComment,
    Pull,
    Refused,
    Repository,
    Review,
    timestamp,
)
from .permissions import hears


class Hub:
    def __init__(self, folder: Path, contract: Contract, url: str) -> None:
        self.folder, self.contract, self.url = folder, contract, url
        self.lock = threading.RLock()  # Guards the model.
        self.credentials, self.courier, self.faults = Credentials(folder / "app.pem"), Courier(), Faults()
        self.lag = Lag(self.lock)
        self._ids = itertools.count(2**32)  # GitHub's no longer fit 32 bits.
        self.accounts: dict[str, Account] = {}
        self.installations: list[Installation] = []
        self.repositories: dict[int, Repository] = {}
        self.forks: list[Repository] = []
        self.manifests: dict[str, Json] = {}  # By one-time code.
        self.downloads: dict[str, tuple[Artifact, float]] = {}  # By signature, with its end.
        self.requests: list[Json] = []
        self.breaches: list[str] = []
        self.bot = self.account(f"{views.APP_SLUG}[bot]")
        self.app: Json = {
            "id": views.APP_ID,
            "slug": views.APP_SLUG,
            "name": views.APP_SLUG,
            "owner": views.user(self.account("example", "Organization")),
            "events": [
                "issue_comment",
                "issues",
                "merge_group",
                "pull_request",
                "pull_request_review",
                "pull_request_review_comment",
                "push",
                "repository",
            ],
            "permissions": {
                "checks": "write",
                "contents": "write",
                "issues": "write",
                "merge_queues": "read",
                "metadata": "read",
                "pull_requests": "write",
            },
        }

    def new_id(self) -> int:
        return next(self._ids)

    def account(self, login: str, kind: str = "User") -> Account:
        """Accounts come to exist by being named in a test."""
        if login.lower() not in self.accounts:
            self.accounts[login.lower()] = Account(self.new_id(), login, "Bot" if "[bot]" in login else kind)
        return self.accounts[login.lower()]

    def existing_account(self, login: str) -> Account:
        if login.lower() not in self.accounts:
            raise Refused(404, "Not Found")
        return self.accounts[login.lower()]

    def repository_named(self, full_name: str) -> Repository:
        """A present name wins over one that another repository had before."""
        present = (
            r for r in (*self.repositories.values(), *self.forks) if r.full_name.lower() == full_name.lower()
        )
        former = (r for r in self.repositories.values() if full_name.lower() in r.former_names)
        if found := next(itertools.chain(present, former), None):
            return found
        raise Refused(404, "Not Found")

    def fork(self, repo: Repository, owner: Account) -> Repository:
        """An account has one fork of a repository."""
        for fork in self.forks:
            if fork.parent is repo and fork.owner is owner:
                return fork
        taken = {each.name for each in (*self.repositories.values(), *self.forks) if each.owner is owner}
        name = repo.name if repo.name not in taken else f"{repo.name}-{len(taken)}"
        fork = Repository(self.new_id(), owner, name, repo.private, repo.git, repo.tip, None, parent=repo)
        self.forks.append(fork)
        return fork

    def terms_of(self, installation: Installation) -> Json:
        return {key: self.app[key] for key in ("permissions", "events")} | installation.accepted

    def deliver(self, event: str, payload: Json, repo: Repository | None = None) -> None:
        try:
            whole = self.contract.delivery(event, payload)
            self.courier.send(Parcel(event, views.with_forks_deleted(repo, whole) if repo else whole))
        except Breach as breach:
            self.breaches.append(str(breach))

    def announce(self, repo: Repository, sender: Account | None, event: str, payload: Json) -> None:
        """As on GitHub, the App also hears of what it did itself."""
        live = repo.installation and not repo.installation.suspended_at
        if live and hears(**self.terms_of(repo.installation), event=event):
            envelope = {
                "repository": views.repository(repo),
                "installation": {"id": repo.installation.id},
                "sender": views.user(sender),
            }
            self.deliver(event, envelope | payload, repo)

    def announce_thread(
        self, repo: Repository, issue: Issue, sender: Account | None, action: str, **more: object
    ) -> None:
        issue.updated_at = timestamp()
        if isinstance(issue, Pull):
            payload = {"action": action, "number": issue.number, "pull_request": views.pull(repo, issue)}
            self.announce(repo, sender, "pull_request", payload | more)
        else:
            self.announce(
                repo, sender, "issues", {"action": action, "issue": views.issue(repo, issue)} | more
            )

    def announce_comment(
        self, repo: Repository, issue: Issue, comment: Comment, action: str, **more: object
    ) -> None:
        payload = {"action": action, "issue": views.issue(repo, issue), "comment": views.post(comment)}
        self.announce(repo, comment.author, "issue_comment", payload | more)

    def announce_line_comment(
        self, repo: Repository, pull: Pull, comment: LineComment, action: str, **more: object
    ) -> None:
        shown = {"comment": views.line_comment(comment), "pull_request": views.listed_pull(repo, pull)}
        self.announce(repo, comment.author, "pull_request_review_comment", {"action": action} | shown | more)

    def announce_review(
        self, repo: Repository, pull: Pull, review: Review, action: str, **more: object
    ) -> None:
        shown = views.review(review) | {"state": review.state.lower()}
        payload = {"action": action, "review": shown, "pull_request": views.listed_pull(repo, pull)}
        self.announce(repo, review.author, "pull_request_review", payload | more)

    def review(
        self, repo: Repository, pull: Pull, author: Account, state: str, body: str, replies: dict[int, str]
    ) -> Review:
        """`replies` are by the first comment of their thread. A lone reply is a review without a body."""
        review = Review(id=self.new_id(), author=author, body=body, state=state, commit=pull.head)
        firsts = {comment.id: comment for comment in pull.threads()}
        if replies.keys() - firsts.keys():
            raise Refused(422, "Only the first comment of a thread can be replied to")
        pull.reviews.append(review)
        for first, text in ((firsts[key], text) for key, text in replies.items()):
            place = {"path": first.path, "start_line": first.start_line, "line": first.line}
            reply = LineComment(
                id=self.new_id(), author=author, body=text, review=review, reply_to=first, **place
            )
            pull.line_comments.append(reply)
            self.announce_line_comment(repo, pull, reply, "created")
        self.announce_review(repo, pull, review, "submitted")
        return review

    def move_head(self, repo: Repository, pull: Pull, pusher: Account | None, head: str) -> None:
        before, pull.base, pull.head = pull.head, repo.tip, head
        self.announce_thread(repo, pull, pusher, "synchronize", before=before, after=head)

    def open_issue(self, repo: Repository, author: Account, title: str, body: str | None) -> Issue:
        issue = Issue(
            id=self.new_id(), number=len(repo.issues) + 1, author=author, title=title, body=body or None
        )
        repo.issues[issue.number] = issue
        self.announce_thread(repo, issue, author, "opened")
        return issue

    def edit(
        self, repo: Repository, issue: Issue, editor: Account, title: str | None, body: str | None
    ) -> None:
        changes = issue.rewrite(body) if body is not None and body != issue.body else {}
        if title is not None and title != issue.title:
            changes["title"], issue.title = {"from": issue.title}, title
        if changes:
            self.announce_thread(repo, issue, editor, "edited", changes=changes)

    def set_open(self, repo: Repository, issue: Issue, sender: Account, is_open: bool) -> None:
        if is_open != (issue.state == "open"):
            issue.closed_at = None if is_open else timestamp()
            self.announce_thread(repo, issue, sender, "reopened" if is_open else "closed")

    def add_label(self, repo: Repository, issue: Issue, sender: Account, name: str) -> None:
        repo.labels.setdefault(name, self.new_id())
        if name not in issue.labels:
            issue.labels.append(name)
            self.announce_thread(repo, issue, sender, "labeled", label=views.label(repo, name))

    def comment(self, repo: Repository, issue: Issue, author: Account, body: str) -> Comment:
        comment = Comment(id=self.new_id(), author=author, body=body)
        issue.comments.append(comment)
        self.announce_comment(repo, issue, comment, "created")
        return comment

    def edit_comment(self, repo: Repository, comment_id: int | str, body: str) -> Comment:
        issue, comment = repo.comment(comment_id)
        self.announce_comment(repo, issue, comment, "edited", changes=comment.rewrite(body))
        return comment

    def delete_comment(self, repo: Repository, comment_id: int | str) -> None:
        issue, comment = repo.comment(comment_id)
        issue.comments.remove(comment)
        self.announce_comment(repo, issue, comment, "deleted")
