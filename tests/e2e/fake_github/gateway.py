"""What GitHub does around every request: credentials, redirects, limits and the contract."""

import base64
import json
import re
import secrets
import time
from dataclasses import dataclass, field
from email.message import Message
from urllib.parse import parse_qsl, urlencode

from . import views
from .api import HANDLERS, Call
from .contract import Breach, Operation
from .hub import Hub
from .model import Grant, Refused
from .permissions import permission_for, require

API_ROOT = "/api/v3"  # As on Enterprise Server, which leaves the other paths to git and the browser.
HOURLY_ALLOWANCE = 5000


@dataclass
class Request:
    method: str
    path: str
    query: str
    headers: Message
    body: bytes

    def credential(self, scheme: str) -> str:
        return self.headers.get("Authorization", "").removeprefix(f"{scheme} ")


@dataclass
class Reply:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of_json(status: int, value: object, headers: dict[str, str] | None = None) -> "Reply":
        body = b"" if status == 204 else json.dumps(value).encode()
        return Reply(status, body, {"Content-Type": "application/json; charset=utf-8"} | (headers or {}))


def answer(hub: Hub, request: Request) -> Reply:
    if request.path.startswith(API_ROOT):
        with hub.lock:
            return answer_api(hub, request)
    if (request.method, request.path) == ("POST", "/api/graphql"):
        return answer_graphql(hub, request)
    if match := re.fullmatch(r"/([^/]+/[^/]+?)(?:\.git)?(/info/refs|/git-upload-pack)", request.path):
        return answer_git(hub, request, *match.groups())
    if match := re.fullmatch(r"(?:/organizations/([^/]+))?/settings/apps/new", request.path):
        return accept_manifest(hub, request, match[1])
    if request.path == "/_storage":
        return answer_storage(hub, request)
    raise Breach("no such page in this fake")


def answer_storage(hub: Hub, request: Request) -> Reply:
    """It stands for another company's host."""
    if "Authorization" in request.headers:
        raise Breach("a token went to the host of artifacts")
    artifact, end = hub.downloads.get(dict(parse_qsl(request.query)).get("sig", ""), (None, 0))
    return Reply(200, artifact.zip) if artifact and time.time() < end else Reply(403)


def answer_api(hub: Hub, request: Request) -> Reply:
    if not request.headers.get("User-Agent") or request.headers.get("X-GitHub-Api-Version") != "2022-11-28":
        raise Breach("a request needs a User-Agent and an X-GitHub-Api-Version")
    operation, parameters = hub.contract.find(
        request.method, named_path(hub, request.path.removeprefix(API_ROOT))
    )
    query, body = dict(parse_qsl(request.query)), json.loads(request.body or "null")
    hub.contract.check_request(operation, query, body)
    try:
        success = min(map(int, operation.replies))
        call = Call(
            hub, hub.url + request.path, parameters, query, body, caller(hub, request, operation), success
        )
        if "repo" in parameters:
            admit(call, request, operation)
        value = HANDLERS[operation.name](call)
    except Refused as refused:
        error = hub.contract.reply(operation, refused.status, {"message": refused.message})
        return Reply.of_json(refused.status, error, refused.headers)
    if call.status == 302:
        return Reply(call.status, headers=call.headers | allowance(hub))
    value = hub.contract.reply(operation, call.status, value)
    if "repo" in parameters:
        value = views.with_forks_deleted(call.repo, value)
    return Reply.of_json(call.status, value, call.headers | allowance(hub))


def answer_graphql(hub: Hub, request: Request) -> Reply:
    from .graphql_api import execute  # Slow to import, and most tests never need it.

    with hub.lock:
        grant = hub.credentials.grant_of(request.credential("Bearer"))
        headers = allowance(hub) | {"X-RateLimit-Resource": "graphql"}
        return Reply.of_json(200, execute(hub, grant, json.loads(request.body)), headers)


def named_path(hub: Hub, path: str) -> str:
    """Redirects lead to /repositories/ID, which the description does not list."""
    match = re.fullmatch(r"/repositories/(\d+)(.*)", path)
    if match is None:
        return path
    if int(match[1]) not in hub.repositories:
        raise Refused(404, "Not Found")
    return f"/repos/{hub.repositories[int(match[1])].full_name}{match[2]}"


def caller(hub: Hub, request: Request, operation: Operation) -> Grant | None:
    if operation.name == "apps/create-from-manifest":
        return None
    if operation.path.startswith("/app") or operation.name == "apps/get-repo-installation":
        hub.credentials.check_jwt(request.credential("Bearer"))
        return None
    return hub.credentials.grant_of(request.credential("Bearer"))


def admit(call: Call, request: Request, operation: Operation) -> None:
    repo, writing = call.repo, request.method != "GET"
    if call.grant:
        require(call.grant, repo, permission_for(operation.name), "write" if writing else "read")
    asked = f"{call.path['owner']}/{call.path['repo']}"
    if asked.lower() != repo.full_name.lower():
        moved = call.url.replace(f"/repos/{asked}", f"/repositories/{repo.id}", 1)
        location = f"{moved}?{request.query}".removesuffix("?")
        raise Refused(307 if writing else 301, "Moved Permanently", {"Location": location})


def allowance(hub: Hub) -> dict[str, str]:
    return {
        "X-RateLimit-Limit": str(HOURLY_ALLOWANCE),
        "X-RateLimit-Remaining": str(max(1, HOURLY_ALLOWANCE - len(hub.requests))),
        "X-RateLimit-Reset": str(int(time.time()) + 3600),
        "X-RateLimit-Resource": "core",
    }


def answer_git(hub: Hub, request: Request, name: str, service: str) -> Reply:
    user, _, token = base64.b64decode(request.credential("Basic")).decode().partition(":")
    with hub.lock:
        if user != "x-access-token" or token not in hub.credentials.valid:
            return Reply(401, headers={"WWW-Authenticate": 'Basic realm="GitHub"'})
        repo = hub.repository_named(name)
        require(hub.credentials.grant_of(token), repo, "contents", "read")
    variables = {
        "REQUEST_METHOD": request.method,
        "PATH_INFO": service,
        "QUERY_STRING": request.query,
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        "HTTP_GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
    }
    headers, body = repo.git.serve(variables, request.body)
    return Reply(int(headers.pop("Status", "200").split()[0]), body, headers)


def accept_manifest(hub: Hub, request: Request, organisation: str | None) -> Reply:
    """The person presses "Create GitHub App", and their browser is sent back with a code."""
    manifest = json.loads(dict(parse_qsl(request.body.decode()))["manifest"])
    if "url" not in manifest or "url" not in manifest.get("hook_attributes", {}):
        raise Refused(422, "A manifest needs a url and a hook_attributes.url")
    with hub.lock:
        owner = hub.account(organisation, "Organization") if organisation else hub.account("operator")
        code = secrets.token_hex(20)
        hub.manifests[code] = manifest | {"owner": views.user(owner)}
    back = urlencode({"code": code} | dict(parse_qsl(request.query)))
    return Reply(302, headers={"Location": f"{manifest['redirect_url']}?{back}"})
