"""Each worker's coach: a low-priority process, a short queue, and a cache of its latest answers.

A process, so that it never holds the GIL that requests share. It starts at the first question.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections import OrderedDict, deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, Literal, cast

from games.bots.coach.advice import Advice
from games.bots.coach.question import Question

Purpose = Literal["hint", "review"]
Answer = Future[Advice | None]  # None if the process failed

# The queues' limits, in questions. A hint takes one, and a review up to 48.
MOST_WAITING: dict[Purpose, int] = {"hint": 64, "review": 480}
ANSWERS_KEPT = 2000
# A tenth of a contested core. At the lowest priority, a machine busy with anything else would give no hint.
NICENESS = 10

logger = logging.getLogger("killbique")


class QueueFull(Exception):
    pass


class CoachProcess:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[Purpose, deque[tuple[Question, Answer]]] = {"hint": deque(), "review": deque()}
        self._answers: OrderedDict[int, Answer] = OrderedDict()
        self._feeder: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, questions: Sequence[Question], purpose: Purpose) -> list[Answer]:
        """Queue the questions and return futures at once. A recent question's answer is reused."""
        keys = [question.key for question in questions]
        with self._changed:
            new = {
                key: question
                for key, question in zip(keys, questions, strict=True)
                if key not in self._answers
            }
            if len(self._waiting[purpose]) + len(new) > MOST_WAITING[purpose]:
                raise QueueFull
            for key, question in new.items():
                self._answers[key] = Future()
                self._waiting[purpose].append((question, self._answers[key]))
            answers = [self._recall(key) for key in keys]
            while len(self._answers) > ANSWERS_KEPT:
                self._answers.popitem(last=False)
            if self._feeder is None:
                self._feeder = threading.Thread(target=self._feed, name="coach", daemon=True)
                self._feeder.start()
            self._changed.notify()
        return answers

    def _recall(self, key: int) -> Answer:
        """The cached answer, if any. A failure is returned once and forgotten, so that it can be retried."""
        self._answers.move_to_end(key)
        answer = self._answers[key]
        return self._answers.pop(key) if answer.done() and answer.result() is None else answer

    def _feed(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: any(self._waiting.values()))
                # Take from each queue in turn, so that neither hints nor reviews can shut the other out.
                turn = [queue.popleft() for queue in self._waiting.values() if queue]
            for question, answer in turn:
                answer.set_result(self._advice_on(question))

    def _advice_on(self, question: Question) -> Advice | None:
        try:
            if self._process is None or self._process.poll() is not None:
                self._stop()
                self._process = _start()
            inbox, outbox = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
            inbox.write(pickle.dumps(question))
            inbox.flush()
            advice: Advice = pickle.load(outbox)
        except Exception as error:
            logger.warning("The coach's process failed, and will be started again: %r", error)
            self._stop()
            return None
        return advice

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "games.bots.coach.process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + NICENESS)
    return process


coach = CoachProcess()
