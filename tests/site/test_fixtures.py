import asyncio

from games.models import User


def test_a_browser_test_can_use_the_orm_and_a_server(transactional_db, orm_database_url, start_server, page):
    User.objects.create_superuser("ada", password="a long password")
    page.goto(start_server(orm_database_url).url + "/admin/")
    assert page.locator("[name=password]").count() == 1
    assert User.objects.count() == 1


def test_a_later_test_can_run_an_event_loop(db):
    assert asyncio.run(asyncio.sleep(0, "done")) == "done"
    assert User.objects.count() == 0
