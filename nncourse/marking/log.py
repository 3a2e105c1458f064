"""What passes between the supervisor and a student's process: a job one way, and events back."""

import json
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from nncourse.marking.submission import Cell


@dataclass(frozen=True)
class Job:
    """One attempt at marking a file."""

    marked: list[str]
    runs: list[list[Cell]]
    skip: dict[str, str]  # the steps that ended earlier attempts, and how
    hurry: bool  # whether to run only imports and definitions


class Log:
    """Sends events as JSON, so that nothing of the student's is unpickled by the supervisor."""

    def __init__(self, job: Job, connection: "Connection[Any, Any]") -> None:
        self.job, self._connection = job, connection

    def begin(self, step: str, detail: str = "") -> str | None:
        """Announce a step. If it ended an earlier attempt, returns how, and it must be skipped."""
        self.write(step=step, key=step + detail)
        return self.job.skip.get(step + detail)

    def write(self, **event: Any) -> None:
        """Send one event."""
        self._connection.send_bytes(json.dumps(event, default=vars).encode())
