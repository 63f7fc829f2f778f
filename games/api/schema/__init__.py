"""The OpenAPI description. Answers are plain dicts; these serializers only describe them."""
