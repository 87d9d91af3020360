"""The App itself: its settings, installations, tokens and deliveries."""

from .. import views
from ..contract import Json
from ..model import Installation, Refused, timestamp
from .call import Call, operation


def live_installations(call: Call) -> list[Installation]:
    return [installation for installation in call.hub.installations if not installation.removed]


def described(call: Call, installation: Installation) -> Json:
    return views.installation(installation) | {key: call.hub.app[key] for key in ("permissions", "events")}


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
    return {"token": call.hub.credentials.issue(installation), "expires_at": timestamp(3600)}


@operation("apps/list-repos-accessible-to-installation")
def list_repositories(call: Call) -> Json:
    reached = [repo for repo in call.hub.repositories.values() if repo.installation is call.installation]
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
