"""Where runs are flown: on this computer's cores, or on the Dask cluster that KSP_MCP_CLUSTER names."""

import importlib
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from server.astro.refusal import RefusalError

Result = TypeVar("Result")

CONNECT_TIMEOUT_S = 10


class Cores(Executor):
    """Threads suffice, as each flight has a process. Unlike those of ThreadPoolExecutor, they never delay an exit."""

    def __init__(self, count: int | None = None) -> None:
        self._free = threading.Semaphore(count or usable_cores())

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> "Future[Result]":
        future: Future[Result] = Future()

        def work() -> None:
            with self._free:
                if not future.set_running_or_notify_cancel():
                    return
                try:
                    future.set_result(fn(*args, **kwargs))
                except Exception as error:
                    future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return future


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def flight_executor(cores: int | None = None) -> Iterator[Executor]:
    address = os.environ.get("KSP_MCP_CLUSTER", "").strip()
    if not address:
        yield Cores(cores)
        return
    with cluster_executor(address) as executor:
        yield executor


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    try:
        distributed = importlib.import_module("distributed")
        distributed.comm.resolve_address(address)  # A client that fails on a bad one delays the exit by 20 s.
        client = distributed.Client(address, timeout=CONNECT_TIMEOUT_S, set_as_default=False)
    except ImportError:
        hint = "Install ksp-mcp[cluster], or name no cluster (see KSP_MCP_CLUSTER)."
        raise RefusalError("no_cluster", "A cluster is named, and Dask is not installed.", hint) from None
    except (OSError, ValueError) as error:
        hint = "Start its scheduler, or name no cluster (see KSP_MCP_CLUSTER)."
        raise RefusalError("no_cluster", f"No Dask cluster answers at {address}: {error}.", hint) from None
    with client:
        yield client.get_executor(pure=False)
