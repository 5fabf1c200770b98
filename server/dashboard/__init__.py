"""Mission control: one page on loopback, for the person who watches the model play."""

from pathlib import Path

DEFAULT_PORT = 8766

PAGE = Path(__file__).with_name("page")
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
