"""What an operation's handler gets."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol
from urllib.parse import urlencode

from ..contract import Breach, Json
from ..hub import Hub
from ..model import Grant, Post, Refused, Repository

MAX_BODY_CHARACTERS = 65536
MAX_ISSUE_BYTES = 262144  # What an issue really holds, though its refusal speaks of characters.
MAX_PAGE_SIZE = 100


class Identified(Protocol):
    id: int


@dataclass
class Call:
    hub: Hub
    url: str
    path: dict[str, str]
    query: dict[str, str]
    body: Any
    grant: Grant | None  # None for the App itself.
    status: int
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def repo(self) -> Repository:
        return self.hub.repository_named(f"{self.path['owner']}/{self.path['repo']}")

    def pick[T: Identified](self, items: Iterable[T], parameter: str) -> T:
        for item in items:
            if item.id == int(self.path[parameter]):
                return item
        raise Refused(404, "Not Found")

    def page[T](self, items: list[T], parameter: str = "page") -> list[T]:
        size = min(int(self.query.get("per_page", 30)), MAX_PAGE_SIZE)
        number = int(self.query.get(parameter, 1))
        if number * size < len(items):
            self.headers["Link"] = (
                f'<{self.url}?{urlencode(self.query | {parameter: number + 1})}>; rel="next"'
            )
        return items[(number - 1) * size : number * size]

    def require_own(self, post: Post) -> None:
        """GitHub would let the App do it, but docent must never want to."""
        if post.author is not self.hub.bot:
            raise Breach("the App changed what someone else wrote")


def text_of(fields: Json, *, of_issue: bool = False) -> str:
    text: str = fields.get("body") or ""
    if not text.strip():
        raise Refused(422, "Body cannot be blank")
    if len(text.encode()) > MAX_ISSUE_BYTES or (not of_issue and len(text) > MAX_BODY_CHARACTERS):
        raise Refused(422, f"Body is too long (maximum is {MAX_BODY_CHARACTERS} characters)")
    return text


Handler = Callable[[Call], Any]
HANDLERS: dict[str, Handler] = {}


def operation(name: str) -> Callable[[Handler], Handler]:
    return lambda handler: HANDLERS.setdefault(name, handler)
