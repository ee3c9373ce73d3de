import os
import time

import psutil
import pytest

from tests.lab.helpers import is_running, wait_until
from uci_engine.errors import InputError
from uci_engine.lab.executors import open_executor


def test_leaving_the_block_abandons_unfinished_work():
    with open_executor(1) as pool:
        worker = psutil.Process(pool.submit(os.getpid).result())
        for _ in range(5):
            pool.submit(time.sleep, 600)
    wait_until(lambda: not is_running(worker))


def test_a_dead_worker_is_an_error_in_words():
    with pytest.raises(InputError, match="worker process was killed"), open_executor(1) as pool:
        pool.submit(os._exit, 1).result()
