"""What owners do to accounts, repositories and installations."""

from .. import views
from ..contract import Json
from ..git_store import GitStore
from ..hub import Hub
from ..model import Account, Installation, Repository, timestamp
from .actions import action
from .conversation import MAIN


def announce_installation(hub: Hub, event: str, installation: Installation, payload: Json) -> None:
    hub.deliver(
        event,
        payload
        | {"installation": views.installation(installation), "sender": views.user(installation.account)},
    )


def announce_selection(hub: Hub, installation: Installation, repo: Repository, change: str) -> None:
    lists = {
        "repositories_added": [],
        "repositories_removed": [],
        f"repositories_{change}": [views.repository_name(repo)],
    }
    announce_installation(hub, "installation_repositories", installation, {"action": change} | lists)


def installation_for(hub: Hub, account: Account) -> Installation | None:
    return next((each for each in hub.installations if each.account is account and not each.removed), None)


@action
def create_repository(hub: Hub, full_name: str, files: Json, private: bool) -> int:
    owner, name = full_name.split("/")
    repo_id = hub.new_id()
    git = GitStore(hub.folder / f"{repo_id}.git")
    repo = Repository(
        repo_id, hub.account(owner, "Organization"), name, private, git, git.commit(MAIN, None, files), None
    )
    repo.roles[hub.account("maintainer")] = "maintain"
    hub.repositories[repo_id] = repo
    install(hub, repo)
    return repo_id


@action
def install(hub: Hub, repo: Repository) -> None:
    repo.installation = installation_for(hub, repo.owner)
    if repo.installation:
        announce_selection(hub, repo.installation, repo, "added")
        return
    repo.installation = Installation(hub.new_id(), repo.owner)
    hub.installations.append(repo.installation)
    created = {"action": "created", "repositories": [views.repository_name(repo)]}
    announce_installation(hub, "installation", repo.installation, created)


@action
def deselect(hub: Hub, repo: Repository) -> None:
    assert repo.installation
    announce_selection(hub, repo.installation, repo, "removed")
    repo.installation = None


@action
def uninstall(hub: Hub, repo: Repository) -> None:
    installation = repo.installation
    assert installation
    installation.removed = True
    lost = [each for each in hub.repositories.values() if each.installation is installation]
    for each in lost:
        each.installation = None
    deleted = {"action": "deleted", "repositories": [views.repository_name(each) for each in lost]}
    announce_installation(hub, "installation", installation, deleted)


@action
def suspend(hub: Hub, repo: Repository, suspended: bool) -> None:
    assert repo.installation
    repo.installation.suspended_at = timestamp() if suspended else None
    announce_installation(
        hub, "installation", repo.installation, {"action": "suspend" if suspended else "unsuspend"}
    )


@action
def accept(hub: Hub, repo: Repository, terms: Json) -> None:
    """The installation has these "permissions" or "events", whatever the App asks for."""
    assert repo.installation
    repo.installation.accepted = terms
    announce_installation(hub, "installation", repo.installation, {"action": "new_permissions_accepted"})


@action
def rename(hub: Hub, repo: Repository, name: str) -> None:
    changes = {"repository": {"name": {"from": repo.name}}}
    repo.former_names.append(repo.full_name.lower())
    repo.name = name
    hub.announce(repo, repo.owner, "repository", {"action": "renamed", "changes": changes})


@action
def transfer(hub: Hub, repo: Repository, owner: str) -> None:
    """The App goes along only if the new owner has installed it."""
    changes = {"owner": {"from": {"user": views.user(repo.owner)}}}
    repo.former_names.append(repo.full_name.lower())
    deselect(hub, repo)
    repo.owner = hub.account(owner, "Organization")
    if installation_for(hub, repo.owner):
        install(hub, repo)
        hub.announce(repo, repo.owner, "repository", {"action": "transferred", "changes": changes})


@action
def set_private(hub: Hub, repo: Repository, private: bool) -> None:
    repo.private = private
    hub.announce(repo, repo.owner, "repository", {"action": "privatized" if private else "publicized"})


@action
def set_archived(hub: Hub, repo: Repository, archived: bool) -> None:
    repo.archived = archived
    hub.announce(repo, repo.owner, "repository", {"action": "archived" if archived else "unarchived"})


@action
def delete_repository(hub: Hub, repo: Repository) -> None:
    hub.announce(repo, repo.owner, "repository", {"action": "deleted"})
    del hub.repositories[repo.id]


@action
def set_role(hub: Hub, repo: Repository, by: Account, role: str) -> None:
    repo.roles[by] = role


@action
def add_user(hub: Hub, by: Account) -> int:
    return by.id


@action
def rename_user(hub: Hub, by: Account, login: str) -> None:
    """Also an organisation. The App is not told."""
    for repo in hub.repositories.values():
        if repo.owner is by:
            repo.former_names.append(repo.full_name.lower())
    hub.accounts[login.lower()] = hub.accounts.pop(by.login.lower())
    by.login = login


@action
def change_app(hub: Hub, fields: Json) -> None:
    hub.app |= fields
