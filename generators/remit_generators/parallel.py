"""Independent jobs on every core."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MAX_WORKERS = 8
_inherited: dict[str, Any] = {}  # reaches workers through the fork, so it need not pickle


def in_parallel(job: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """Each item's result, in order. `job` may be a closure."""
    workers = min(len(items), os.cpu_count() or 1, _MAX_WORKERS)
    if workers < 2:
        yield from map(job, items)
        return
    fork = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(workers, fork, _inherited.update, ({"job": job},))
    try:
        yield from pool.map(_work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def _work(item: object) -> Any:
    return _inherited["job"](item)
