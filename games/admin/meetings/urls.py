from django.urls import path

from games.admin.meetings import printing, seating, sharing

urlpatterns = [
    path("meetings/<uuid:meeting>/roll-call/", seating.roll_call, name="meeting_roll_call"),
    path("meetings/<uuid:meeting>/tick/", seating.tick, name="meeting_tick"),
    path("meetings/<uuid:meeting>/swap/", seating.swap, name="meeting_swap"),
    path("meetings/<uuid:meeting>/print/", printing.print_page, name="meeting_print"),
    path("leagues/<uuid:league>/share/", sharing.share, name="league_share"),
]
