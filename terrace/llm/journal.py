"""A model for background work: it keeps to a budget, and pays for no answer twice."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from lessons.llm import Answer, LanguageModel
from terrace.jobs.lane import give_way_if_wanted
from terrace.llm import budget
from terrace.llm.server import credentials

# From a request's digest to its answers, as JSON.
Journal = dict[str, str]
CHECK_SECONDS = 0.5


class JournalledModel(LanguageModel):
    """Work that was cancelled, interrupted or refused replays its journal and goes on from there.

    `check` raises if the work is no longer wanted. `keep` stores the journal after each answer.
    """

    def __init__(
        self,
        job_name: str,
        payer_id: int | None,
        journal: Journal,
        keep: Callable[[Journal], object],
        check: Callable[[], None],
    ) -> None:
        super().__init__(*credentials(), pulse=self._check_now_and_then)
        self._job_name, self._payer_id = job_name, payer_id
        self._journal, self._keep, self._check = dict(journal), keep, check
        self._asked = Counter[str]()
        self._checked = 0.0

    def ask(self, messages: Sequence[tuple[str, str]], **options: Any) -> list[Answer]:
        request = repr((list(messages), sorted(options.items())))
        # The same request again is for other candidates.
        self._asked[request] += 1
        digest = hashlib.sha256(f"{self._asked[request]} {request}".encode()).hexdigest()[:32]
        if digest not in self._journal:
            answers = self._paid_for(messages, options)
            self._journal[digest] = json.dumps([asdict(answer) for answer in answers])
            self._keep(self._journal)
        return [Answer(**answer) for answer in json.loads(self._journal[digest])]

    def _paid_for(self, messages: Sequence[tuple[str, str]], options: Any) -> list[Answer]:
        self._check()
        give_way_if_wanted(self._job_name)
        budget.require_tokens(self._payer_id)
        before = self.tokens
        try:
            return super().ask(messages, **options)
        finally:
            budget.spend(self._payer_id, self.tokens - before)

    def _check_now_and_then(self) -> None:
        if time.monotonic() - self._checked >= CHECK_SECONDS:
            self._check()
            self._checked = time.monotonic()
