"""DRF and its OpenAPI description."""

from killbique_site.environment import words

KILLBIQUE_CORS_ORIGINS = [origin.rstrip("/") for origin in words("KILLBIQUE_CORS_ORIGINS", "*")]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.api.authentication.PlayerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["games.api.throttling.PlayerWrites"],
    "DEFAULT_PARSER_CLASSES": ["games.api.json_bodies.JsonObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.api.json_bodies.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.json_bodies.NeverUnacceptable",
    "EXCEPTION_HANDLER": "games.api.problems.problem_response",
    "NUM_PROXIES": 0,  # the server has already put a trusted proxy's value in REMOTE_ADDR
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.generator.EndpointSchema",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Kill Bique",
    "DESCRIPTION": (
        "Start with `POST auth/guest/`, and send its token as `Authorization: Bearer TOKEN`. "
        "Ignore fields, event types and error codes that you don't know."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "PATH_CONVERTER_OVERRIDES": {"id": str},
    "POSTPROCESSING_HOOKS": ["games.api.schema.generator.tidy"],
    "AUTHENTICATION_WHITELIST": ["games.api.authentication.PlayerToken"],  # a club key is sent the same way
}
