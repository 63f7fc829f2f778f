"""DRF and its OpenAPI description."""

from killbique_site.environment import words

KILLBIQUE_CORS_ORIGINS = [origin.rstrip("/") for origin in words("KILLBIQUE_CORS_ORIGINS", "*")]

# games.api.base.Endpoint reads tokens and JSON itself. The parser and renderer name the schema's media types.
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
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
    "APPEND_COMPONENTS": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
}
