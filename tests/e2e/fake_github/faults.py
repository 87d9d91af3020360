"""The ways GitHub fails, on demand."""

import random
import re
import threading
from dataclasses import dataclass, field


@dataclass
class Fault:
    method: str = ""
    path: str = ""  # A regular expression.
    status: int = 502  # 0 hangs up instead.
    message: str = "Server Error"
    headers: dict[str, str] = field(default_factory=dict)
    after_saving: bool = False
    late_ms: int = 0  # The request is carried out that long after its answer, or when the faults are lifted.
    stall: bool = False  # The request only waits, until the faults are lifted.
    times: int = 1


class Faults:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._planned: list[Fault] = []
        self._chance, self._rate, self._late_ms = random.Random(), 0.0, 0
        self._lifted = threading.Event()
        self.hits = 0

    def plan(self, fault: Fault) -> None:
        with self._lock:
            self._planned.append(fault)

    def fail_at_random(self, seed: int, rate: float, late_ms: int) -> None:
        with self._lock:
            self._chance, self._rate, self._late_ms = random.Random(seed), rate, late_ms

    def lift(self) -> None:
        with self._lock:
            self._planned, self._rate = [], 0
            self._lifted.set()
            self._lifted = threading.Event()

    def meet(self, method: str, path: str) -> Fault | None:
        """The failure that this request is to get, after any stall."""
        with self._lock:
            fault, lifted = self._planned_for(method, path) or self._by_chance(), self._lifted
            self.hits += fault is not None
        if fault and fault.stall:
            lifted.wait()
            return None
        return fault

    def _planned_for(self, method: str, path: str) -> Fault | None:
        for fault in self._planned:
            if fault.times and fault.method in ("", method) and re.search(fault.path, path):
                fault.times -= 1
                return fault
        return None

    def _by_chance(self) -> Fault | None:
        if self._chance.random() >= self._rate:
            return None
        if self._late_ms and self._chance.random() < 1 / 3:
            return Fault(status=504, late_ms=self._chance.randint(1, self._late_ms))
        return Fault(status=self._chance.choice((0, 500, 502, 503)), after_saving=self._chance.random() < 0.5)
