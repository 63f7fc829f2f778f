"""Serializers that both render an answer and describe it. A docstring on one would go into the schema."""

from typing import Any

from rest_framework.serializers import CharField, Serializer

from games.queries.common.json_values import Json


class Answer(Serializer[Any]):
    def worked_out(self, instance: Any) -> Json:
        """The values of the fields that aren't attributes of `instance`."""
        return {}

    def to_representation(self, instance: Any) -> Json:
        given, shown = self.worked_out(instance), {}
        for name, field in self.fields.items():
            value = given[name] if name in given else field.get_attribute(instance)
            shown[name] = None if value is None else field.to_representation(value)
        return shown


class NullIfEmpty(CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, **options)

    def to_representation(self, value: str) -> Any:
        return str(value) or None


class Player(Answer):
    id = CharField()
    name = CharField()
