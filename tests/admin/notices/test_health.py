import re
from datetime import timedelta

from games.models import Delivery, Game, User
from games.models.clock import database_now
from games.services.notices import deliveries
from games.services.notices.making import make_due_notices
from tests.support.api import OnlineGame


def test_the_page_follows_a_webhook_from_off_to_failing_to_working(db, client, settings):
    def page():
        return client.get("/admin/notices/").text.partition('id="webhook"')[2]

    def verdict():
        return re.search(r'class="badge[^>]*>([^<]*)', page())[1]

    def next_parcel():
        Delivery.objects.update(next_try_at=database_now())
        return deliveries.claim_parcels(limit=1).parcels[0]

    client.force_login(User.objects.create_superuser("root"))
    assert verdict() == "Not in use"
    settings.KILLBIQUE_WEBHOOK_URL = "https://relay.invalid/a-secret"
    assert verdict() == "None sent yet"

    OnlineGame().start()
    earlier = database_now() - timedelta(minutes=2)
    Game.objects.update(turn_started_at=earlier)
    make_due_notices()
    Delivery.objects.update(next_try_at=earlier)
    assert verdict() == "Not being sent"

    deliveries.note_failure(parcel=next_parcel(), error="HTTP 502")
    assert (verdict(), "HTTP 502" in page(), "a-secret" in page()) == ("Some are failing", True, False)
    deliveries.note_sent(parcel=next_parcel())
    assert verdict() == "Getting through"
    assert "Delivered · <strong>1<" in page()


def test_an_organiser_does_not_see_it(run_club, client):
    assert client.get("/admin/notices/").status_code == 404
