"""The site's routes, and the endpoint that docs/architecture.md shows."""

import re
from pathlib import Path

from django.urls import include, path

from killbique_site.urls import *  # noqa: F403

_manual = (Path(__file__).parents[2] / "docs/architecture.md").read_text()
_example = {}
exec(re.search(r"```python\n(.*?)```", _manual, re.DOTALL)[1], _example)

urlpatterns = [*urlpatterns, path("api/v1/", include(_example["urlpatterns"]))]  # noqa: F405
