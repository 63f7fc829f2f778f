"""Whoever runs the server, as the privacy page names them."""

from django.db import models


class Operator(models.Model):
    id = models.SmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=200, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    # the operator's own words, shown on the privacy page
    notes = models.TextField(max_length=5000, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_operator")]

    def __str__(self) -> str:
        return self.name
