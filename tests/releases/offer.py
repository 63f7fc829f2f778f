"""What the running code offers to programs. It runs on a release too, so it imports little of the project."""

import ast
import re
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

import games

ROOT = Path(games.__file__).parents[1]
OUR_APPS = ("games", "killbique_site")


def commands():
    """Each command's arguments. Django's own commands are listed, but their arguments are Django's affair."""
    return {name: _arguments(app, name) if app in OUR_APPS else {} for name, app in get_commands().items()}


def _arguments(app, name):
    actions = load_command_class(app, name).create_parser("killbique", name)._actions
    places = (f"argument {number}" for number in range(1, len(actions)))
    return {
        flag: {
            "required": action.required,
            "takes_a_value": action.nargs != 0,
            "choices": action.choices and list(action.choices),
        }
        for action in actions
        for flag in action.option_strings or [next(places)]
    }


def routes(resolver=None, prefix="/"):
    """Every route but the admin's pages, with `*` for each of its variable parts."""
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + re.sub(r"\(\?P<\w+>[^)]*\)|<[^>]+>", "*", str(entry.pattern)).strip("^$")
        if not route.startswith("/admin/"):
            yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def source_nodes():
    for app in OUR_APPS:
        for file in (ROOT / app).rglob("*.py"):
            yield from ast.walk(ast.parse(file.read_bytes()))


def strings(nodes):
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def settings():
    """The environment variables that the source names."""
    return {text for text in strings(source_nodes()) if re.fullmatch(r"KILLBIQUE_\w+|DATABASE_URL", text)}


def error_codes():
    """The codes that refusals are made with: a call's first argument, or that of a subclass's `__init__`."""
    makers = re.compile(r"\w*Refus\w+|super\(\)\.__init__")
    calls = (node for node in source_nodes() if isinstance(node, ast.Call) and node.args)
    firsts = (call.args[0] for call in calls if makers.fullmatch(ast.unparse(call.func)))
    choices = ([first.body, first.orelse] if isinstance(first, ast.IfExp) else [first] for first in firsts)
    return {text for choice in choices for text in strings(choice) if re.fullmatch("[a-z_]+", text)}
