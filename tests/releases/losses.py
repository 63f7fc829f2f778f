"""Comparisons of a release with today. Each yields a sentence for every loss, and lets anything be added."""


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
