"""The client library as a package, so that `npm install` can take it from the server that it will call."""

import gzip
import io
import tarfile
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

LIBRARY = Path(__file__).parents[1] / "static" / "client"


@require_safe
def package(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_packed(), "application/gzip", headers={"Cache-Control": "no-cache"})


@cache
def _packed() -> bytes:
    """The archive holds no date or owner, so that every worker gives the hash in an app's lock file."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for path in sorted(LIBRARY.iterdir()):
            if path.suffix in {".js", ".json", ".ts"}:
                entry = tarfile.TarInfo(f"package/{path.name}")
                content = path.read_bytes()
                entry.size = len(content)
                tar.addfile(entry, io.BytesIO(content))
    return gzip.compress(archive.getvalue(), mtime=0)
