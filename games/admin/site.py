"""Django's admin site, with our pages in place of its generic ones."""

from django.contrib.admin import AdminSite
from django.urls import URLPattern, URLResolver


class OrganiserSite(AdminSite):
    def get_urls(self) -> list[URLPattern | URLResolver]:
        # Imported late: the site is made while the apps are still loading.
        from games.admin import scope, urls, versions
        from games.admin.clubs.name_lists import showing_newcomers

        guarded = (
            URLPattern(
                page.pattern,
                self.admin_view(scope.scoped(versions.remembering(showing_newcomers(page.callback)))),
                page.default_args,
                page.name,
            )
            for page in urls.FOR_STAFF
        )
        return [*urls.FOR_ANYONE, *guarded]
