from django.urls import path

from games.api.accounts import recovery, tokens
from games.api.notices import devices, own_stream

urlpatterns = [
    path("auth/transfer/", tokens.Transfer.as_view()),
    path("auth/redeem/", tokens.Redeem.as_view()),
    path("auth/recovery-code/", recovery.NewCode.as_view()),
    path("auth/recover/", recovery.Recover.as_view()),
    path("me/tokens/", tokens.Tokens.as_view()),
    path("me/tokens/<str:id>/", tokens.OneToken.as_view()),
    path("me/stream/", own_stream.OwnStream.as_view()),
    path("me/stream-ticket/", own_stream.OwnStreamTicket.as_view()),
    path("me/device/", devices.OwnDevice.as_view()),
    path("push/", devices.Push.as_view()),
]
