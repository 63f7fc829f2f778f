"""Django's admin site, with our pages in place of its generic ones."""

from django.contrib.admin import AdminSite
from django.urls import URLPattern, URLResolver


class OrganiserSite(AdminSite):
    def get_urls(self) -> list[URLPattern | URLResolver]:
        # Imported late: the site is made while the apps are still loading.
        from games.admin import scope, urls, versions
        from games.admin.clubs.name_lists import showing_newcomers
        from games.queries.clubs.owners import CLUB_PATHS

        def guarded(page: URLPattern) -> URLPattern:
            view = self.admin_view(scope.scoped(versions.remembering(showing_newcomers(page.callback))))
            # For the gate: a session tells callers apart, and a write waits for its club's turn.
            subject = next((name for name in page.pattern.converters if name in CLUB_PATHS), None)
            vars(view).update(credential="session", lane=(subject, subject) if subject else ())
            return URLPattern(page.pattern, view, page.default_args, page.name)

        return [*urls.FOR_ANYONE, *map(guarded, urls.FOR_STAFF)]
