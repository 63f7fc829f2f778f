"""Stored standings: those of a closed league, or of an imported ranking."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from games.models.clubs.clubs import Member
from games.models.clubs.leagues import League


class FinalStanding(models.Model):
    """One line as it stood when its league closed, or as an imported ranking gave it."""

    league = models.ForeignKey(League, models.CASCADE, db_index=False, related_name="final_standings")
    position = models.IntegerField()  # from 0; it orders those who share a rank too
    member = models.ForeignKey(Member, models.PROTECT, related_name="final_standings")
    rank = models.IntegerField(null=True)
    points = models.DecimalField(max_digits=16, decimal_places=2)
    games = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    hearts = models.IntegerField(default=0)
    hearts_per_round = models.DecimalField(max_digits=4, decimal_places=2, default=0)
    rating = models.DecimalField(max_digits=8, decimal_places=2, default=0)
    exact_points = models.TextField(blank=True)  # a fraction, so that teams add up without rounding
    stage = models.TextField(blank=True)
    tie_break = models.TextField(blank=True)
    categories = ArrayField(models.TextField(), default=list)
    team = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["league", "position"], name="one_final_line_a_position"),
            models.UniqueConstraint(fields=["league", "member"], name="one_final_line_a_member"),
        ]

    def __str__(self) -> str:
        return f"line {self.position}"
