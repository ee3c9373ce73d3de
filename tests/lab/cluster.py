"""A real Dask scheduler and its workers, all on the loopback address, with no dashboards."""

import importlib.util
import json
import subprocess
import sys
from contextlib import suppress

import psutil

from tests import needs
from tests.lab.helpers import wait_until


class Cluster:
    def __init__(self, folder):
        if not importlib.util.find_spec("distributed"):
            needs.missing("needs the dask extra")
        self._folder, self._file, self._processes = folder, folder / "scheduler.json", []

    def __enter__(self):
        self.scheduler = self._launch("scheduler", "--port", "0")
        return self

    def __exit__(self, *_):
        for process in self._processes:
            with suppress(psutil.Error):
                for member in [*process.children(recursive=True), process]:
                    member.kill()
            process.wait()

    @property
    def address(self):
        wait_until(lambda: self._file.exists() and self._file.read_text().endswith("}"))
        return json.loads(self._file.read_text())["address"]

    def add_worker(self):
        return self._launch("worker", "--nthreads", "1", "--no-nanny", "--local-directory", self._folder)

    def _launch(self, *words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", self._file]
        self._processes.append(psutil.Popen(command, cwd=needs.ROOT, stderr=subprocess.DEVNULL))
        return self._processes[-1]
