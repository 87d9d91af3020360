"""The GraphQL API. Requests are validated against GitHub's schema, and refusals come with status 200."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from graphql import GraphQLSchema, build_schema, graphql_sync

from .contract import Breach, Json
from .hub import Hub
from .model import Grant, LineComment, Pull, Refused, Repository, Review
from .permissions import FORBIDDEN, require, require_push

MAX_NODES = 100
ERROR_TYPES = {403: "FORBIDDEN", 404: "NOT_FOUND", 409: "STALE_DATA", 422: "BRANCH_PROTECTION_RULE_VIOLATION"}


def connection(nodes: Callable[[], list[Json]]) -> Callable[..., Json]:
    def page(_: Any, first: int = 0, last: int = 0, after: str | None = None) -> Json:
        if bool(first) == bool(last) or not 0 < first + last <= MAX_NODES:
            raise Breach(f"a connection needs `first` or `last`, from 1 to {MAX_NODES}")
        items = nodes()
        start = max(0, len(items) - last) if last else int(after or 0)
        end = start + first + last
        return {
            "nodes": items[start:end],
            "pageInfo": {"hasNextPage": end < len(items), "endCursor": str(end)},
        }

    return page


def commit_node(oid: str, tree: str, *parents: str) -> Json:
    return {"oid": oid, "tree": {"oid": tree}, "parents": connection(lambda: [{"oid": p} for p in parents])}


def thread_node(pull: Pull, first: LineComment) -> Json:
    comments = [comment for comment in pull.line_comments if first in (comment, comment.reply_to)]
    return {
        "id": f"PRRT_{first.id}",
        "isResolved": first.resolved,
        "comments": connection(lambda: [{"fullDatabaseId": str(comment.id)} for comment in comments]),
    }


def review_node(review: Review) -> Json:
    """Only the App reacts here."""
    return {"id": f"PRR_{review.id}", "reactionGroups": [{"viewerHasReacted": bool(review.reactions)}]}


def pull_node(repo: Repository, pull: Pull) -> Json:
    return {
        "commits": connection(
            lambda: [{"commit": commit_node(*c)} for c in repo.git.log(pull.base, pull.head)]
        ),
        "reviews": connection(lambda: [review_node(review) for review in pull.reviews]),
        "reviewThreads": connection(lambda: [thread_node(pull, first) for first in pull.threads()]),
    }


class Root:
    """Its methods are the fields of Query and Mutation."""

    def __init__(self, hub: Hub, grant: Grant) -> None:
        self.hub, self.grant = hub, grant

    def pulls(self) -> list[tuple[Repository, Pull]]:
        return [(repo, pull) for repo in self.hub.repositories.values() for pull in repo.pulls()]

    def repository(self, _: Any, owner: str, name: str, followRenames: bool) -> Json:
        repo = self.hub.repository_named(f"{owner}/{name}")
        require(self.grant, repo, "pull_requests", "read")
        return {"pullRequest": lambda _, number: pull_node(repo, repo.pull(number))}

    def set_resolved(self, thread_id: str, resolved: bool) -> Json:
        for repo, pull in self.pulls():
            for first in pull.threads():
                if thread_id == f"PRRT_{first.id}":
                    require(self.grant, repo, "pull_requests", "write")
                    require(self.grant, repo, "contents", "write")
                    if first.author is not self.hub.bot:
                        raise Breach("the App resolved or reopened a thread that someone else began")
                    first.resolved = resolved
                    return {"thread": thread_node(pull, first)}
        raise Refused(404, f"Could not resolve to a node with the global id of '{thread_id}'")

    def resolveReviewThread(self, _: Any, input: Json) -> Json:
        return self.set_resolved(input["threadId"], True)

    def unresolveReviewThread(self, _: Any, input: Json) -> Json:
        return self.set_resolved(input["threadId"], False)

    def addReaction(self, _: Any, input: Json) -> Json:
        for repo, pull in self.pulls():
            for review in pull.reviews:
                if input["subjectId"] == f"PRR_{review.id}":
                    require(self.grant, repo, "pull_requests", "write")
                    content = {"THUMBS_UP": "+1", "THUMBS_DOWN": "-1"}.get(input["content"], input["content"])
                    review.reactions.setdefault(content.lower(), self.hub.new_id())
                    return {}
        raise Refused(404, f"Could not resolve to a node with the global id of '{input['subjectId']}'")

    def createCommitOnBranch(self, _: Any, input: Json) -> Json:
        home = self.hub.repository_named(input["branch"]["repositoryNameWithOwner"])
        branch, changes = input["branch"]["branchName"], input["fileChanges"]
        found = [(repo, pull) for repo, pull in self.pulls() if (pull.home, pull.branch) == (home, branch)]
        if not found or changes["deletions"]:
            raise Breach("docent only edits files, on the branch of a pull request")
        repo, pull = found[0]
        require_push(self.grant, repo, pull)
        files = {
            each["path"]: {"mode": "100644", "base64": each["contents"]} for each in changes["additions"]
        }
        if any(path.startswith(".github/workflows/") for path in files):
            raise Refused(403, FORBIDDEN)
        if branch in home.protected:
            raise Refused(422, f"protected branch '{branch}' check failed")
        if input["expectedHeadOid"] != pull.head:
            raise Refused(409, f'Expected branch to point to "{input["expectedHeadOid"]}" but it did not.')
        message = "\n\n".join(filter(None, (input["message"]["headline"], input["message"].get("body"))))
        self.hub.move_head(repo, pull, self.hub.bot, repo.git.commit(pull.ref, pull.head, files, message))
        pull.app_commits.append(message)
        return {"commit": commit_node(*repo.git.log(pull.base, pull.head)[-1])}


@functools.cache
def schema_in(file: Path) -> GraphQLSchema:
    return build_schema(file.read_text())


def execute(hub: Hub, grant: Grant, body: Json) -> Json:
    schema = schema_in(hub.contract.graphql_file)
    result = graphql_sync(schema, body["query"], Root(hub, grant), variable_values=body.get("variables"))
    errors = []
    for error in result.errors or []:
        if not isinstance(cause := error.original_error, Refused):
            raise Breach(error.message) from cause
        errors.append({"type": ERROR_TYPES[cause.status], "message": cause.message, "path": error.path})
    return {"data": result.data} | ({"errors": errors} if errors else {})
