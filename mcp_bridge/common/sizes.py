"""The size limits on a request, which the server's edge enforces and the pages explain."""

KB = 1024
ADDRESS_LIMIT = 8 * KB
BODY_LIMIT = 256 * KB
LIMITS_BY_PATH = {"/oauth/": 16 * KB, "/calendar": 21 * KB * KB}

TOO_LARGE = "relay.too_large"
"""The key in a request's ASGI scope under which the edge notes the limit that its body broke."""
