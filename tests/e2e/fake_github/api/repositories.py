"""Repositories, their files and their people."""

import base64

from .. import views
from ..contract import Json
from ..model import Refused
from .call import Call, operation

MAX_CONTENT_BYTES = 1 << 20
PERMISSION_OF_ROLE = {"maintain": "write", "triage": "read"}


@operation("repos/get")
def get_repository(call: Call) -> Json:
    return views.repository(call.repo)


@operation("repos/get-content")
def get_content(call: Call) -> Json:
    found = call.repo.git.read(call.query.get("ref", "main"), call.path["path"])
    if found is None:
        raise Refused(404, "Not Found")
    blob, content = found
    fits = len(content) <= MAX_CONTENT_BYTES
    return {
        "type": "file",
        "path": call.path["path"],
        "sha": blob,
        "size": len(content),
        "encoding": "base64" if fits else "none",
        "content": base64.encodebytes(content).decode() if fits else "",
    }


@operation("git/get-ref")
def get_ref(call: Call) -> Json:
    if call.path["ref"] != "heads/main":
        raise Refused(404, "Not Found")
    return {"ref": "refs/heads/main", "object": {"type": "commit", "sha": call.repo.tip}}


@operation("repos/get-branch")
def get_branch(call: Call) -> Json:
    home, name = call.repo, call.path["branch"]
    tips = {pull.branch: pull.head for pull in (home.parent or home).pulls() if pull.home is home}
    tips["main"] = home.tip
    if name not in tips:
        raise Refused(404, "Branch not found")
    return {"name": name, "commit": {"sha": tips[name]}, "protected": name in home.protected}


@operation("repos/get-collaborator-permission-level")
def get_permission(call: Call) -> Json:
    account = call.hub.existing_account(call.path["username"])
    role = call.repo.roles.get(account, "none" if call.repo.private else "read")
    return {"permission": PERMISSION_OF_ROLE.get(role, role), "role_name": role, "user": views.user(account)}


@operation("users/get-by-username")
def get_user(call: Call) -> Json:
    return views.user(call.hub.existing_account(call.path["username"])) | {"user_view_type": "public"}
