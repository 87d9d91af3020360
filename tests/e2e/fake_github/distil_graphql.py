"""Usage: python -m fake_github.distil_graphql SCHEMA OUTPUT

Cuts GitHub's GraphQL schema, which takes seconds to load, down to the fields that the fake serves.
"""

import sys
from pathlib import Path
from typing import Any

from graphql import InputObjectTypeDefinitionNode, ObjectTypeDefinitionNode, parse, print_ast

SERVED = {
    "Query": "repository",
    "Mutation": "addReaction createCommitOnBranch resolveReviewThread unresolveReviewThread",
    "Repository": "pullRequest",
    "PullRequest": "commits reviews reviewThreads",
    "PullRequestReviewConnection": "nodes pageInfo",
    "PullRequestReview": "id reactionGroups",
    "ReactionGroup": "viewerHasReacted",
    "PageInfo": "endCursor hasNextPage",
    "PullRequestCommitConnection": "nodes pageInfo",
    "PullRequestCommit": "commit",
    "CommitConnection": "nodes pageInfo",
    "Commit": "oid parents tree",
    "Tree": "oid",
    "PullRequestReviewThreadConnection": "nodes pageInfo",
    "PullRequestReviewThread": "comments id isResolved",
    "PullRequestReviewCommentConnection": "nodes pageInfo",
    "PullRequestReviewComment": "fullDatabaseId",
    "AddReactionPayload": "clientMutationId",
    "CreateCommitOnBranchPayload": "commit",
    "ResolveReviewThreadPayload": "thread",
    "UnresolveReviewThreadPayload": "thread",
}


def distil(schema: str) -> str:
    types: dict[str, Any] = {node.name.value: node for node in parse(schema, no_location=True).definitions}  # type: ignore[attr-defined]
    kept: dict[str, Any] = {}

    def keep_type_of(member: Any) -> None:
        member.directives, inner = (), member.type
        while hasattr(inner, "type"):
            inner = inner.type
        keep(inner.name.value)

    def keep(name: str) -> None:
        if name in kept or name not in types:
            return
        node = kept[name] = types[name]
        node.directives = ()
        if isinstance(node, ObjectTypeDefinitionNode):
            fields = {field.name.value: field for field in node.fields}
            node.interfaces, node.fields = (), tuple(fields[field] for field in SERVED[name].split())
        if isinstance(node, ObjectTypeDefinitionNode | InputObjectTypeDefinitionNode):
            for field in node.fields:
                for member in (field, *getattr(field, "arguments", ())):
                    keep_type_of(member)

    keep("Query")
    keep("Mutation")
    return "\n".join(map(print_ast, kept.values()))


if __name__ == "__main__":
    source, output = map(Path, sys.argv[1:])
    output.write_text(distil(source.read_text()))
