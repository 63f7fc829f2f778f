from django.contrib.admin.apps import SimpleAdminConfig


class OrganiserAdminConfig(SimpleAdminConfig):
    default_site = "games.admin.site.OrganiserSite"
