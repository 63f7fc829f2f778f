from django.conf import settings

from games.models import Operator


def shown_operator() -> Operator:
    """The operator to show on the privacy page. Settings override what was typed in the admin."""
    operator = Operator.objects.first() or Operator()
    operator.name = settings.KILLBIQUE_OPERATOR_NAME or operator.name
    operator.contact = settings.KILLBIQUE_OPERATOR_CONTACT or operator.contact
    return operator
