from django.urls import path

from games.api.coach import views

urlpatterns = [
    path("games/<id:id>/hint/", views.Hint.as_view()),
    path("games/<id:id>/review/", views.Review.as_view()),
]
