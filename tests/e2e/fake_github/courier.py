"""Signs and sends deliveries, one at a time, and keeps the log that GitHub keeps of them."""

import hmac
import http.client
import itertools
import json
import random
import threading
import time
import uuid
from dataclasses import dataclass, field

from .contract import Json
from .model import timestamp


@dataclass
class Parcel:
    event: str
    payload: Json
    guid: str = field(default_factory=lambda: str(uuid.uuid4()))


class Courier:
    def __init__(self) -> None:
        self.port, self.secret = 0, ""
        self.attempts: list[Json] = []  # In the shape of GitHub's log, oldest first.
        self.parcels: dict[str, Parcel] = {}
        self._ids = itertools.count(2**53)  # GitHub's no longer fit a double.
        self._held: list[Parcel] | None = None
        self._queue: list[Parcel] = []
        self._changed = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def send(self, parcel: Parcel) -> None:
        with self._changed:
            if self.port:
                (self._queue if self._held is None else self._held).append(parcel)
                self._changed.notify_all()

    def hold(self) -> None:
        with self._changed:
            self._held = self._held or []

    def release(self, seed: int, repeats: int) -> int:
        """Sends what was held. With a seed it is shuffled, and `repeats` of the deliveries come twice."""
        with self._changed:
            parcels, self._held = self._held or [], None
            if seed and parcels:
                chance = random.Random(seed)
                parcels += chance.choices(parcels, k=repeats)
                chance.shuffle(parcels)
            self._queue += parcels
            self._changed.notify_all()
            return len(parcels)

    def drain(self) -> int:
        """Waits until nothing is under way, and returns the number of attempts so far."""
        with self._changed:
            self._changed.wait_for(lambda: not self._queue)
            return len(self.attempts)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue)
                parcel = self._queue[0]
            status = self._post(parcel)
            with self._changed:
                self._record(self._queue.pop(0), status)
                self._changed.notify_all()
            if status == 0:
                time.sleep(0.1)  # Or the whole queue would fail in the moment that a restart takes.

    def _post(self, parcel: Parcel) -> int:
        body = json.dumps(parcel.payload, ensure_ascii=False).encode()
        headers = {
            "Content-Type": "application/json",
            "X-GitHub-Event": parcel.event,
            "X-GitHub-Delivery": parcel.guid,
            "X-Hub-Signature-256": "sha256=" + hmac.digest(self.secret.encode(), body, "sha256").hex(),
        }
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request("POST", "/webhook", body, headers)
            return connection.getresponse().status
        except (OSError, http.client.HTTPException):
            return 0
        finally:
            connection.close()

    def _record(self, parcel: Parcel, status: int) -> None:
        attempt = {
            "id": next(self._ids),
            "guid": parcel.guid,
            "event": parcel.event,
            "action": parcel.payload.get("action"),
            "delivered_at": timestamp(),
            "redelivery": parcel.guid in self.parcels,
            "status_code": status,
            "status": "OK" if 200 <= status < 300 else "failed",
            "installation_id": parcel.payload.get("installation", {}).get("id"),
            "repository_id": parcel.payload.get("repository", {}).get("id"),
        }
        self.parcels[parcel.guid] = parcel
        self.attempts.append(attempt)
