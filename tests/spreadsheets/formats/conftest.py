import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from games.spreadsheets.formats import detection, workbook_process, workbooks


@pytest.fixture
def one_workbook_process(monkeypatch, tmp_path):
    """Reads many workbooks without starting a process for each. One that ends it is read in the usual way."""
    pools = []

    def start():
        pools.append(ProcessPoolExecutor(1, get_context("spawn"), workbook_process.limit_resources))
        pools[-1].submit(os.chdir, tmp_path).result()

    def unpack(data):
        try:
            return workbooks.Unpacked(pools[-1].submit(workbook_process.answer_for, data).result())
        except BrokenExecutor:
            start()
            return workbooks.unpack(data)

    start()
    monkeypatch.setattr(detection, "unpack", unpack)
    yield
    for pool in pools:
        pool.shutdown()
