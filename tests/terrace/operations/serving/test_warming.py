import gc
import weakref

from terrace.operations.serving.warming import warm_up
from tests.support.databases import on_sqlite

pytestmark = on_sqlite


class Page:
    def __init__(self):
        self.itself = self


def test_a_server_frees_cycles_sooner_than_the_command_that_started_it(db):
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        warm_up()
        pages = [weakref.ref(Page()) for _ in range(3_000)]
        assert pages[0]() is None
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()
