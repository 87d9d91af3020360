"""The REST operations that the fake serves, by their ids in GitHub's description."""

from . import apps, checks, issues, pulls, repositories, workflows
from .call import HANDLERS, Call

__all__ = ["HANDLERS", "Call", "apps", "checks", "issues", "pulls", "repositories", "workflows"]
