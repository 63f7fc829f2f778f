"""What the running code offers to programs. It runs on a release too, so it imports little of the project."""

import ast
import dis
import enum
import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.db.models import Model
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
    """Every route, with `*` for each of its variable parts."""
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + re.sub(r"\(\?P<\w+>[^)]*\)|<[^>]+>", "*", str(entry.pattern)).strip("^$")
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


def python_names(packages):
    """By module, each public name, as `name` or `Class.member`, with its `description`."""
    modules = [import_module(package) for package in packages]
    for package in list(modules):
        below = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        modules += [import_module(found.name) for found in below]
    return {module.__name__: dict(_described(module)) for module in modules}


def _described(module):
    defined = set(_defined_in(ast.parse(Path(module.__file__).read_bytes()).body))
    for name in _public({*defined, *getattr(module, "__all__", ())}):
        value = getattr(module, name)
        yield name, description(value)
        if inspect.isclass(value) and value.__module__ == module.__name__:
            yield from _described_members(name, value)


def _described_members(path, cls):
    for name in _public(members(cls)):
        value = getattr(cls, name, None)
        yield f"{path}.{name}", description(value)
        if inspect.isclass(value) and issubclass(value, enum.Enum):
            yield from _described_members(f"{path}.{name}", value)


def _defined_in(statements):
    for statement in statements:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign) and not _is_plumbing(statement):
            names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            targets = getattr(statement, "targets", None) or [statement.target]
            assigned = {node for target in targets for node in ast.walk(target)}
            yield from (name.id for name in names if name in assigned)


def _is_plumbing(assignment):
    return bool(re.search(r"= (TypeVar|ParamSpec|logging\.getLogger)\(", ast.unparse(assignment)))


def _public(names):
    return sorted(name for name in names if not name.startswith("_"))


def members(cls):
    """What our classes in its ancestry define, declare, or set on an instance in `__init__`."""
    names = set(getattr(cls, "__members__", ()))
    for ours in (base for base in cls.__mro__ if base.__module__.startswith("games.")):
        names |= {*vars(ours), *inspect.get_annotations(ours)}
        if inspect.isfunction(init := vars(ours).get("__init__")):
            names |= {step.argval for step in dis.get_instructions(init) if step.opname == "STORE_ATTR"}
    return names


def description(value):
    """The parameters of what can be called, as `(a, b=...)`, an enum member's value, as `= 1`, or nothing."""
    if isinstance(value, enum.Enum):
        return f"= {value.value!r}"
    if inspect.isclass(value) and issubclass(value, enum.Enum | Model):
        return ""
    if not callable(value) or not str(getattr(value, "__module__", "")).startswith("games."):
        return ""
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # an exception that takes whatever Exception does
        return ""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in parameters
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")
