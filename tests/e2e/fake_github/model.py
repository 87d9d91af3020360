"""What the fake GitHub remembers."""

from __future__ import annotations

import time
from dataclasses import dataclass, field

from .contract import Json
from .git_store import FileChange, GitStore


class Refused(Exception):
    """GitHub would answer with this error."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.message, self.headers = status, message, headers or {}


def timestamp(offset: float = 0) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + offset))


@dataclass(eq=False)
class Account:
    id: int
    login: str
    type: str = "User"


@dataclass(eq=False)
class Installation:
    id: int
    account: Account
    suspended_at: str | None = None
    removed: bool = False
    accepted: Json = field(default_factory=dict)  # Its "permissions" and "events", where not the App's.


@dataclass
class Grant:
    """What one token is good for."""

    installation: Installation
    permissions: dict[str, str]
    repository_ids: list[int] | None  # None for all of the installation's.

    def reaches(self, repo: Repository) -> bool:
        chosen = self.repository_ids is None or repo.id in self.repository_ids
        return chosen and repo.installation is self.installation


@dataclass(eq=False, kw_only=True)
class Post:
    id: int
    author: Account | None
    body: str | None
    created_at: str = field(default_factory=timestamp)
    updated_at: str = field(default_factory=timestamp)
    edits: int = 0

    def rewrite(self, body: str) -> Json:
        """Returns the `changes` of the delivery."""
        changes = {"body": {"from": self.body or ""}}
        self.body, self.updated_at, self.edits = body, timestamp(), self.edits + 1
        return changes


@dataclass(eq=False, kw_only=True)
class Comment(Post):
    reactions: dict[str, int] = field(default_factory=dict)  # The App's, with their ids.


@dataclass(eq=False, kw_only=True)
class Review(Comment):
    state: str
    commit: str


@dataclass(eq=False, kw_only=True)
class LineComment(Comment):
    review: Review
    path: str
    start_line: int | None
    line: int
    reply_to: LineComment | None = None  # Always the first of its thread.
    resolved: bool = False  # Of a thread's first.


@dataclass(eq=False)
class CheckRun:
    id: int
    fields: Json  # As the App sent them, but for the annotations, which add up.
    annotations: list[Json] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Issue(Post):
    number: int
    title: str
    closed_at: str | None = None
    labels: list[str] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)

    @property
    def state(self) -> str:
        return "closed" if self.closed_at else "open"


@dataclass(eq=False, kw_only=True)
class Pull(Issue):
    base: str
    head: str
    home: Repository  # Of its branch: a fork, or the repository itself.
    allows_edits: bool = True
    app_commits: list[str] = field(default_factory=list)  # Their messages.
    draft: bool = False
    fork_deleted: bool = False
    merged_at: str | None = None
    reviews: list[Review] = field(default_factory=list)
    line_comments: list[LineComment] = field(default_factory=list)

    @property
    def ref(self) -> str:
        return f"refs/pull/{self.number}/head"

    @property
    def branch(self) -> str:
        return f"change-{self.number}"

    @property
    def maintainer_can_modify(self) -> bool:
        """It is false for a branch of the repository itself, and for an organisation's fork."""
        return self.allows_edits and self.home.parent is not None and self.home.owner.type == "User"

    def threads(self) -> list[LineComment]:
        """The first comment of each."""
        return [comment for comment in self.line_comments if comment.reply_to is None]


@dataclass(eq=False)
class Artifact:
    id: int
    name: str
    zip: bytes
    expired: bool
    created_at: str = field(default_factory=timestamp)


@dataclass(eq=False)
class WorkflowRun:
    id: int
    path: str
    event: str
    pull: Pull
    head: str
    attempt: int = 1
    conclusion: str | None = None
    started_at: str = field(default_factory=timestamp)
    artifacts: list[Artifact] = field(default_factory=list)


@dataclass(eq=False)
class Repository:
    id: int
    owner: Account
    name: str
    private: bool
    git: GitStore
    tip: str
    installation: Installation | None
    archived: bool = False
    parent: Repository | None = None  # Of a fork. As on GitHub, the two share their commits.
    protected: set[str] = field(default_factory=set)  # Branches.
    former_names: list[str] = field(default_factory=list)
    roles: dict[Account, str] = field(default_factory=dict)
    labels: dict[str, int] = field(default_factory=dict)
    issues: dict[int, Issue] = field(default_factory=dict)
    check_runs: list[CheckRun] = field(default_factory=list)
    workflow_runs: list[WorkflowRun] = field(default_factory=list)

    @property
    def full_name(self) -> str:
        return f"{self.owner.login}/{self.name}"

    def pulls(self) -> list[Pull]:
        return [issue for issue in self.issues.values() if isinstance(issue, Pull)]

    def issue(self, number: int | str) -> Issue:
        if int(number) not in self.issues:
            raise Refused(404, "Not Found")
        return self.issues[int(number)]

    def pull(self, number: int | str) -> Pull:
        if isinstance(pull := self.issue(number), Pull):
            return pull
        raise Refused(404, "Not Found")

    def comment(self, comment_id: int | str) -> tuple[Issue, Comment]:
        for issue in self.issues.values():
            for comment in issue.comments:
                if comment.id == int(comment_id):
                    return issue, comment
        raise Refused(404, "Not Found")

    def line_comment(self, comment_id: int | str) -> tuple[Pull, LineComment]:
        for pull in self.pulls():
            for comment in pull.line_comments:
                if comment.id == int(comment_id):
                    return pull, comment
        raise Refused(404, "Not Found")

    def changes(self, pull: Pull, commit: str | None = None) -> list[FileChange]:
        return self.git.changes(pull.base, commit or pull.head)
