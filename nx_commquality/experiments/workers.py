"""`Runner`: does many runs, here or on joblib's workers, and keeps every one that finishes."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from types import TracebackType
from typing import Any, NamedTuple, Self, TypeAlias

from ..extras import needs_full_extra
from ..inputs.kinds import is_a
from ..model.errors import counted
from ..reports.tables import failure

Jobs: TypeAlias = Mapping[Any, Callable[[], Any]]

OK, FAILED, INTERRUPTED = "ok", "failed", "interrupted"


class Absent(NamedTuple):
    """Stands for the result of a run that has none. An `alarm` is a reason to warn."""

    status: str
    note: str
    alarm: str = ""


WORKER_DIED = "A worker died."
DIED = Absent(FAILED, "Failed: its worker died, in a crash or for lack of memory.", WORKER_DIED)
UNFINISHED = Absent(INTERRUPTED, "Interrupted before this run finished.")


class Runner:
    """A context in which jobs run. Ctrl-C ends it early, and leaves what has finished in `done`.

    With `tolerant`, a job's error becomes its result. Otherwise it is raised.
    """

    def __init__(self, n_jobs: int | None, total: int, *, tolerant: bool) -> None:
        with needs_full_extra():
            from joblib import effective_n_jobs
            from tqdm import tqdm

        self.n_jobs, self.workers, self.tolerant = n_jobs, effective_n_jobs(n_jobs), tolerant
        self.done: dict[Hashable, Any] = {}
        self._alarms: dict[str, None] = {}
        self._total = total
        watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._bar = tqdm(total=total, unit="run", delay=1, disable=not watched)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, _: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        self._bar.close()
        if isinstance(error, KeyboardInterrupt):
            self._alarms["The runs were interrupted."] = None
        elif isinstance(error, Exception) and self.tolerant and self.done:
            self._alarms[f"The runs stopped early. {failure(error)}"] = None
        else:
            return False
        return True

    def warn(self, consequence: str) -> None:
        """Tell the caller of the public function if the runs were disturbed."""
        if self._alarms:
            finished = sum(not isinstance(result, Absent) for result in [*self.done.values()])
            counts = f"{finished:,} of {counted(self._total, 'run')} finished."
            warnings.warn(" ".join([*self._alarms, counts, consequence]), RuntimeWarning, 3)

    def result(self, key: Hashable) -> Any:
        """Return what a run gave, or why it gave nothing."""
        return self.done.get(key, UNFINISHED)

    def keep(self, key: Hashable, result: Any) -> None:
        """Record the result of a run."""
        self.done[key] = result
        if isinstance(result, Absent) and result.alarm:
            self._alarms[result.alarm] = None
        self._bar.update()

    def run(self, jobs: Jobs) -> None:
        """Do runs, and keep each result under its job's key."""
        self._do(jobs, self.keep)

    def prepare(self, jobs: Jobs) -> dict[Any, Any]:
        """Do jobs that are not runs, and return their results."""
        results: dict[Any, Any] = {}
        self._do(jobs, results.__setitem__)
        return results

    def _do(self, jobs: Jobs, keep: Callable[[Any, Any], None]) -> None:
        if self.workers == 1:
            for key, job in jobs.items():
                keep(key, _guarded(job, self.tolerant))
            return
        groups = [jobs] if jobs else []
        while groups:
            suspects, waiting = self._until_a_worker_dies(groups.pop(), keep)
            groups += [waiting] if waiting else []
            if len(suspects) == 1:
                keep(next(iter(suspects)), DIED)
            else:  # one death ends all workers, so each job that was under way runs again, alone
                groups += [{key: job} for key, job in suspects.items()]

    def _until_a_worker_dies(
        self, jobs: Jobs, keep: Callable[[Any, Any], None]
    ) -> tuple[Jobs, Jobs]:
        """Do jobs on the workers. Return those that were under way then, and those not begun."""
        from joblib import Parallel, delayed
        from joblib.externals.loky.process_executor import TerminatedWorkerError
        from joblib.parallel import get_active_backend

        # A pool of `multiprocessing` cannot send a lambda, and waits for ever on a dead worker.
        is_pool = is_a(get_active_backend()[0], "joblib.MultiprocessingBackend")
        parallel = Parallel(
            self.workers if is_pool else self.n_jobs,
            backend="loky" if is_pool else None,
            batch_size=1,
            pre_dispatch=self.workers,
            max_nbytes=None,
        )
        keys, finished = list(jobs), set[int]()

        def receive(number: int, result: Any) -> None:
            if number not in finished:
                finished.add(number)
                keep(keys[number], result)

        with _watching(parallel._backend, receive) as sent:
            try:
                results = parallel(delayed(_guarded)(job, self.tolerant) for job in jobs.values())
            except TerminatedWorkerError:
                self._alarms[WORKER_DIED] = None
            else:
                for number, result in enumerate(results):
                    receive(number, result)
                return {}, {}
        suspects = [keys[number] for number in sent if number not in finished]
        return {key: jobs[key] for key in suspects}, {key: jobs[key] for key in keys[len(sent) :]}


def _guarded(job: Callable[[], Any], tolerant: bool) -> Any:
    try:
        return job()
    except SystemExit as error:
        return Absent(FAILED, failure(error), "A run called sys.exit.")
    except Exception as error:
        if not tolerant:
            raise
        return Absent(FAILED, failure(error))


@contextmanager
def _watching(backend: Any, receive: Callable[[int, Any], None]) -> Iterator[list[int]]:
    """Number the jobs that a backend of joblib's sends, and pass on each result as it arrives.

    joblib's own generator drops the results that arrive just before an error.
    """
    name = "submit" if hasattr(backend, "submit") else "apply_async"  # joblib 1.4
    submit, sent = getattr(backend, name), list[int]()

    def watched(batch: Any, callback: Callable[[Any], None]) -> Any:
        sent.append(number := len(sent))

        def arrived(reply: Any) -> None:
            with suppress(BaseException):  # joblib raises it, in the caller's thread
                receive(number, *backend.retrieve_result_callback(reply))
            callback(reply)

        def given_up(future: Any) -> None:
            if error := future.exception():
                died = is_a(error, "distributed.KilledWorker")
                arrived([DIED if died else Absent(FAILED, failure(error), "Dask lost a run.")])

        future = submit(batch, callback=arrived)
        if is_a(backend, "joblib.DaskDistributedBackend"):
            future.add_done_callback(given_up)  # joblib would wait for ever for such a task
        return future

    if backend.supports_retrieve_callback:
        setattr(backend, name, watched)
    try:
        yield sent
    finally:
        vars(backend).pop(name, None)
