"""What `additions` names."""

from rest_framework.permissions import BasePermission


def stamping(get_response):
    def stamped(request):
        response = get_response(request)
        response["X-Stamp"] = "seen"
        return response

    return stamped


class NoRobots(BasePermission):
    message = "No robots."

    def has_permission(self, request, view):
        return request.headers.get("User-Agent") != "robot"
