from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.views.decorators.http import require_safe

from games.models.clubs.joining import REQUEST_LIFE
from games.models.clubs.uploads import UPLOAD_LIFE
from games.queries.accounts.operator import shown_operator
from games.services.common.backup_folders import DAYS_KEPT, first_folder, second_folder
from games.services.housekeeping import IDLE_GUEST_LIFE
from games.services.notices.deliveries import RECORD_LIFE
from games.web.public.pages import HEADERS


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """The privacy page. Its retention periods are the code's own constants, so that it stays true."""
    asked = request.GET.get("lang", "")
    language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
    context = {
        "operator": shown_operator(),
        "guest_days": IDLE_GUEST_LIFE.days,
        "request_days": REQUEST_LIFE.days,
        "notice_days": RECORD_LIFE.days,
        "upload_hours": int(UPLOAD_LIFE.total_seconds() // 3600),
        "backup_days": DAYS_KEPT if first_folder() or second_folder() else 0,
        "has_webhook": bool(settings.KILLBIQUE_WEBHOOK_URL),
    }
    with translation.override(language):
        # Rendered without the request, so that nothing can set a cookie.
        html = render_to_string("public/privacy.html", context)
    return HttpResponse(html, headers=HEADERS | {"Content-Language": language})


vars(page)["thread_pool"] = "readers"
