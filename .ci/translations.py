"""Compile the French catalogues, and list what they lack or no longer need. `--check` writes nothing."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

import django
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
SOURCES = [ROOT / "games", ROOT / "killbique_site"]
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}

Key = tuple[str | None, str]  # context, English text


def key_of(context: str | None, text: str | tuple[str, ...] | list[str]) -> Key:
    return context, text if isinstance(text, str) else text[0]


def messages_in(path: Path) -> Iterator[Key]:
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        # One line of flat calls, since a template's indentation isn't Python's.
        source = " ".join(line.strip() for line in templatize(source).splitlines())
    for _line, text, _comments, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
        yield key_of(context, text)


def messages_used() -> dict[Key, Path]:
    paths = (path for folder in SOURCES for suffix in ("py", "html") for path in folder.rglob(f"*.{suffix}"))
    return {
        key: path for path in sorted(paths) if "migrations" not in path.parts for key in messages_in(path)
    }


def translations_in(catalogue: Catalog) -> dict[Key, tuple[str, ...]]:
    found = {}
    for message in catalogue:
        forms = tuple(message.string) if message.pluralizable else (message.string,)
        context = message.context.decode() if isinstance(message.context, bytes) else message.context
        if message.id and all(forms) and not message.fuzzy:
            found[key_of(context, message.id)] = forms
    return found


def problems(*, compile_them: bool) -> Iterator[str]:
    used = messages_used()
    translated: dict[Key, tuple[str, ...]] = {}
    for path in sorted(ROOT.glob("games/locale/*/fr/LC_MESSAGES/django.po")):
        topic, compiled = path.parents[2].name, path.with_suffix(".mo")
        catalogue = read_po(io.BytesIO(path.read_bytes()), locale="fr", abort_invalid=True)
        own = translations_in(catalogue)
        if not compiled.exists() or translations_in(read_mo(io.BytesIO(compiled.read_bytes()))) != own:
            if compile_them:
                with compiled.open("wb") as output:
                    write_mo(output, catalogue)
            else:
                yield f"{topic}: the compiled catalogue is out of date; run make translations"
        yield from (f"{topic}: {message.id!r}: {errors[0]}" for message, errors in catalogue.check())
        for key, forms in own.items():
            if key not in used:
                yield f"{topic}: no longer used: {key[1]!r}"
            if translated.setdefault(key, forms) != forms:
                yield f"{topic}: translated otherwise in another catalogue: {key[1]!r}"
    for (context, text), path in used.items():
        if (context, text) not in translated:
            where = f" (context {context!r})" if context else ""
            yield f"{path.relative_to(ROOT)}: no French for {text!r}{where}"


if __name__ == "__main__":
    settings.configure()
    django.setup()
    found = list(problems(compile_them="--check" not in sys.argv))
    print("\n".join(found) or "Every message has its French.")
    sys.exit(bool(found))
