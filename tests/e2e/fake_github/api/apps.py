"""The App itself: its settings, installations, tokens and deliveries."""

from .. import views
from ..contract import Json
from ..model import Grant, Installation, Refused, timestamp
from ..permissions import covers
from .call import Call, operation


def live_installations(call: Call) -> list[Installation]:
    return [installation for installation in call.hub.installations if not installation.removed]


def described(call: Call, installation: Installation) -> Json:
    return views.installation(installation) | call.hub.terms_of(installation)


@operation("apps/get-authenticated")
def get_app(call: Call) -> Json:
    return call.hub.app


@operation("apps/create-from-manifest")
def convert_manifest(call: Call) -> Json:
    manifest = call.hub.manifests.pop(call.path["code"], None)
    if manifest is None:
        raise Refused(404, "Not Found")
    call.hub.app |= {
        "owner": manifest["owner"],
        "permissions": manifest.get("default_permissions", {}),
        "events": manifest.get("default_events", []),
    }
    return call.hub.app | {"pem": call.hub.credentials.pem, "webhook_secret": call.hub.courier.secret}


@operation("apps/list-installations")
def list_installations(call: Call) -> list[Json]:
    return [described(call, installation) for installation in call.page(live_installations(call))]


@operation("apps/get-installation")
def get_installation(call: Call) -> Json:
    return described(call, call.pick(live_installations(call), "installation_id"))


@operation("apps/get-repo-installation")
def get_repository_installation(call: Call) -> Json:
    if call.repo.installation is None:
        raise Refused(404, "Not Found")
    return described(call, call.repo.installation)


@operation("apps/create-installation-access-token")
def create_token(call: Call) -> Json:
    installation = call.pick(live_installations(call), "installation_id")
    if installation.suspended_at:
        raise Refused(403, "This installation has been suspended")
    asked, held = call.body or {}, call.hub.terms_of(installation)["permissions"]
    grant = Grant(installation, dict(asked.get("permissions", held)), asked.get("repository_ids"))
    if not all(covers(held, name, level) for name, level in grant.permissions.items()):
        raise Refused(422, "The permissions requested are not granted to this installation.")
    reached = {repo.id for repo in call.hub.repositories.values() if grant.reaches(repo)}
    if not reached.issuperset(grant.repository_ids or []):
        raise Refused(422, "There is at least one repository that is not accessible to the installation.")
    token = call.hub.credentials.issue(grant)
    return {"token": token, "expires_at": timestamp(3600), "permissions": grant.permissions}


@operation("apps/list-repos-accessible-to-installation")
def list_repositories(call: Call) -> Json:
    reached = [repo for repo in call.hub.repositories.values() if call.grant and call.grant.reaches(repo)]
    return {
        "total_count": len(reached),
        "repositories": [views.repository(repo) for repo in call.page(reached)],
    }


@operation("apps/list-webhook-deliveries")
def list_deliveries(call: Call) -> list[Json]:
    return call.page(call.hub.courier.attempts[::-1], "cursor")


@operation("apps/redeliver-webhook-delivery")
def redeliver(call: Call) -> Json:
    courier = call.hub.courier
    for attempt in courier.attempts:
        if attempt["id"] == int(call.path["delivery_id"]):
            courier.send(courier.parcels[attempt["guid"]])
            return {}
    raise Refused(404, "Not Found")
