from collections.abc import Sequence

from terrace.jobs.registry import Progress, job, nightly
from terrace.llm.budget import forget_old_spending

nightly(forget_old_spending)


@job("model.test")
def try_the_model(progress: Progress, *, language: str = "", then: Sequence[str] = ()) -> str:
    from terrace.llm.trials import run_test

    return run_test(language, then, lambda: progress(0, 0))
