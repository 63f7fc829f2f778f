from django.urls import path

from games.admin.meetings import (
    comings_and_goings,
    dates,
    online,
    printing,
    progress,
    reports,
    seating,
    sharing,
    stages,
)

urlpatterns = [
    path("meetings/<uuid:meeting>/roll-call/", seating.roll_call, name="meeting_roll_call"),
    path("meetings/<uuid:meeting>/tick/", seating.tick, name="meeting_tick"),
    path("meetings/<uuid:meeting>/live/", progress.live, name="meeting_live"),
    path("meetings/<uuid:meeting>/approve/", reports.approve, name="meeting_approve"),
    path("clubs/<uuid:club>/approve/", reports.approve_in_club, name="club_approve"),
    path("sheets/<uuid:sheet>/lift/<uuid:member>/", reports.lift, name="sheet_lift"),
    path("meetings/<uuid:meeting>/move/", comings_and_goings.move, name="meeting_move"),
    path("meetings/<uuid:meeting>/ranking/", dates.ranking, name="meeting_ranking"),
    path("meetings/<uuid:meeting>/stage/", stages.new_stage, name="stage_new"),
    path("meetings/<uuid:meeting>/stage/<int:number>/remove/", stages.remove, name="stage_remove"),
    path("meetings/<uuid:meeting>/online/", online.deal, name="meeting_online"),
    path("meetings/<uuid:meeting>/swap/", seating.swap, name="meeting_swap"),
    path("meetings/<uuid:meeting>/print/", printing.print_page, name="meeting_print"),
    path("meetings/<uuid:meeting>/printed/", printing.printed, name="meeting_printed"),
    path("pads/<str:code>/", printing.sheet_of_pad, name="pad_sheet"),
    path("leagues/<uuid:league>/share/", sharing.share, name="league_share"),
]
