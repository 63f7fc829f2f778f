from games.models import Operator


def describe_operator(**fields: str) -> None:
    Operator.objects.update_or_create(id=1, defaults=fields)
