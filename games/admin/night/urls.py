from django.urls import path

from games.admin.night import printing, seating, sharing

urlpatterns = [
    path("meetings/<uuid:meeting>/roll-call/", seating.roll_call, name="night_roll_call"),
    path("meetings/<uuid:meeting>/swap/", seating.swap, name="night_swap"),
    path("meetings/<uuid:meeting>/print/", printing.print_page, name="night_print"),
    path("leagues/<uuid:league>/share/", sharing.share, name="night_share"),
]
