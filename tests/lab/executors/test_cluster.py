import os
import time

import pytest

from tests.lab.cluster import Cluster
from tests.lab.helpers import wait_until
from uci_engine.errors import InputError
from uci_engine.lab.executors import open_executor


def test_each_failure_of_a_cluster_is_put_in_words(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    warnings = []
    with Cluster(tmp_path) as cluster, open_executor(None, cluster.address, warnings.append) as pool:
        assert "has no workers" in warnings[0]
        cluster.add_worker()
        wait_until(lambda: "a worker has joined" in warnings[-1])

        with pytest.raises(InputError, match="one task keeps killing its worker"):
            pool.submit(os._exit, 1).result(120)
        wait_until(lambda: "has lost its last worker" in warnings[-1])
        waiting = pool.submit(abs, -7)
        cluster.add_worker()
        assert waiting.result(120) == 7

        unfinished = pool.submit(time.sleep, 600)
        cluster.scheduler.kill()
        for future in (unfinished, pool.submit(abs, -7)):
            with pytest.raises(InputError, match="lost the connection to the Dask scheduler"):
                future.result(120)
    assert "Traceback" not in capfd.readouterr().err
