"""Django's settings, one topic a module. docs/operating.md lists the variables that they read."""

from killbique_site.settings.admin import *  # noqa: F403
from killbique_site.settings.api import *  # noqa: F403
from killbique_site.settings.core import *  # noqa: F403
from killbique_site.settings.limits import *  # noqa: F403
from killbique_site.settings.notices import *  # noqa: F403
from killbique_site.settings.serving import *  # noqa: F403
from killbique_site.settings.storage import *  # noqa: F403
