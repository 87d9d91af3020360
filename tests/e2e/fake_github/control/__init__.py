"""What a test can do: POST /_control/NAME calls the function of that name with the JSON body's fields."""

from . import conversation, ownership, probes, runs
from .actions import perform

__all__ = ["conversation", "ownership", "perform", "probes", "runs"]
