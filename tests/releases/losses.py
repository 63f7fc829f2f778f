"""Comparisons of a release with today. Each yields a sentence for every loss, and lets anything be added."""

import inspect
import warnings
from importlib import import_module

from games.moved import MovedWarning
from tests.releases import offer


def in_answer(old, new, place=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from (
                in_answer(value, new[key], f"{place}.{key}") if key in new else [f"{place}.{key} is gone"]
            )
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from in_answer(*pair, f"{place}[{index}]")
    elif (type(old), old) != (type(new), new):
        yield f"{place} was {old!r}, and is {new!r}"


def in_commands(old, new):
    for command, arguments in old.items():
        if command not in new:
            yield f"{command} is gone"
            continue
        for flag, now in new[command].items():
            if now["required"] and not arguments.get(flag, {}).get("required"):
                yield f"{command} {flag} became required"
        for flag, was in arguments.items():
            if not (now := new[command].get(flag)):
                yield f"{command} {flag} is gone"
            elif now["takes_a_value"] != was["takes_a_value"]:
                yield f"{command} {flag} changed whether it takes a value"
            elif now["choices"] and not (was["choices"] and set(was["choices"]) <= set(now["choices"])):
                yield f"{command} {flag} takes fewer values"


def in_python(old):
    for module, names in old.items():
        for path, was in names.items():
            try:
                now = offer.description(_find(module, path))
            except (ImportError, AttributeError):
                yield f"{module}.{path} is gone"
                continue
            if was and was != now and not (was[0] == now[:1] == "(" and takes_every_call(was, now)):
                yield f"{module}.{path} was {was}, and is {now or 'something else'}"


def _find(module, path):
    with warnings.catch_warnings(action="ignore", category=MovedWarning):
        found = import_module(module)
        for name in path.split("."):
            is_a_member = inspect.isclass(found) and name in offer.members(found)
            found = getattr(found, name, None) if is_a_member else getattr(found, name)
    return found


def takes_every_call(old, new):
    """Tries the shortest call, the longest by position and the longest by name."""
    was, now = (inspect.signature(eval(f"lambda {text[1:-1]}: None")) for text in (old, new))
    parameters = was.parameters.values()
    if not {each.kind for each in parameters if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)} <= {
        each.kind for each in now.parameters.values()
    }:
        return False
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    required = [each for each in named if each.default is each.empty]
    for given, by_name in ((required, False), (named, False), (named, True)):
        keywords = [
            each.name
            for each in given
            if each.kind is each.KEYWORD_ONLY or (by_name and each.kind is each.POSITIONAL_OR_KEYWORD)
        ]
        positions = [each.name for each in given if each.name not in keywords]
        try:
            bound = now.bind(*positions, **{name: name for name in keywords}).arguments
        except TypeError:
            return False
        # Each argument is its own name, so one that lands elsewhere shows.
        if any(isinstance(value, str) and value != name for name, value in bound.items()):
            return False
    return True


class InSchema:
    """Follows each operation of the old OpenAPI description down to its fields."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def __iter__(self):
        for path, operations in self.old["paths"].items():
            for method, was in operations.items():
                place, now = f"{method.upper()} {path}", self.new["paths"].get(path, {}).get(method)
                yield from self._operation(was, now, place) if now else [f"{place} is gone"]

    def _operation(self, was, now, place):
        if was["operationId"] != now["operationId"]:
            yield f"{place} is no longer named {was['operationId']}"
        if {} in was.get("security", [{}]) and {} not in now.get("security", [{}]):
            yield f"{place} now needs a token"
        yield from self._shape(_request(was), _request(now), place, is_sent=True)
        for status, answer in was["responses"].items():
            if status not in now["responses"]:
                yield f"{place} {status} is gone"
                continue
            pair = (_as_object(each.get("content", {})) for each in (answer, now["responses"][status]))
            yield from self._shape(*pair, f"{place} {status}", is_sent=False)

    def _shape(self, was, now, place, *, is_sent):
        was, now = _resolved(was, self.old), _resolved(now, self.new)
        if variants := _variants(was):
            for variant in variants:
                name = f"{place} {variant.get('$ref', '').rpartition('/')[2]}"
                is_kept = variant in _variants(now)
                yield from (
                    self._shape(variant, variant, name, is_sent=is_sent) if is_kept else [f"{name} is gone"]
                )
            return
        narrow, wide = (was, now) if is_sent else (now, was)
        if _types(wide) and not (_types(narrow) and _types(narrow) <= _types(wide)):
            yield f"{place} changed its type"
        if "enum" in now:
            yield from (f"{place} lost {value}" for value in was.get("enum", ()) if value not in now["enum"])
        for name in sorted(set(wide.get("required", ())) - set(narrow.get("required", ()))):
            yield f"{place} {name} became {'required' if is_sent else 'optional'}"
        if "items" in was:
            yield from self._shape(was["items"], now.get("items", {}), place, is_sent=is_sent)
        for name, field in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self._shape(field, now["properties"][name], f"{place} {name}", is_sent=is_sent)
            else:
                yield f"{place} {name} is gone"


def _request(operation):
    """Its parameters and its body, as the fields of one object."""
    parts = {each["name"]: each for each in operation.get("parameters", ())}
    if body := operation.get("requestBody"):
        parts["body"] = {"schema": _as_object(body["content"]), "required": body.get("required")}
    return _as_object(parts)


def _as_object(parts):
    return {
        "properties": {name: part["schema"] for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part.get("required")],
    }


def _resolved(shape, document):
    if len(shape.get("allOf", ())) == 1:
        shape = shape["allOf"][0]
    return document["components"]["schemas"][shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape


def _variants(shape):
    return shape.get("anyOf") or shape.get("oneOf") or []


def _types(shape):
    kind = shape.get("type", [])
    return {kind} if isinstance(kind, str) else set(kind)
