"""Django's settings. Operators change them through variables: see docs/running.md."""

import sys
from datetime import timedelta
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from config import environment as env
from config.ops import logs

django_stubs_ext.monkeypatch()

DATA_DIR = env.data_folder()
GAMES_DIR = env.folder("PARLOUR_GAMES", "games")
SECRET_KEY = env.secret_key(DATA_DIR)
DEBUG = env.switch("PARLOUR_DEBUG", False)
SANDBOX = env.switch("PARLOUR_SANDBOX", False)

INSTALLED_APPS = [
    "config",
    "rooms",
    "web",
    "rest_framework_simplejwt.token_blacklist",  # Before accounts, which hides its admin pages.
    "accounts",
    "profiles",
    "alerts",
    "dictator",
    "staged",
    "blackjack",
    "maze",
    "studies",
    "agents",
    *sorted(game.value for game in entry_points(group="parlour.games")),
    "rooms.runtime.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "csp",
    "drf_spectacular_sidecar",
    "rest_framework",
]
if "runserver" in sys.argv:  # Daphne's app imports Twisted, which nothing else needs.
    INSTALLED_APPS.insert(0, "daphne")

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.middleware.static_files.static_files",
    "corsheaders.middleware.CorsMiddleware",
    "config.middleware.api_fast_path.api_fast_path",
    "config.middleware.language.language",
    "config.middleware.content_policy.PolicyMiddleware",
    "config.middleware.punctuation.TrailingPunctuationMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "web.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

_here = Path(__file__).resolve().parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the checkout's templates/ inside this package.
        "DIRS": [_here / "templates", _here.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pt", "Português"),
    ("zh-hans", "简体中文"),
    ("ja", "日本語"),
    ("ar", "العربية"),
]
LANGUAGE_COOKIE_AGE = 365 * 86400
LANGUAGE_COOKIE_SAMESITE = "Lax"

# Storage

DATABASES = env.databases(DATA_DIR)
DATABASE_SECONDS = env.count("PARLOUR_DATABASE_SECONDS", 5)
# Seconds between a busy worker's commits. On PostgreSQL, a commit costs more CPU than a move.
COMMIT_PAUSE = 0.01 if env.text("DATABASE_URL") else 0
_prune_after = env.text("PARLOUR_PRUNE_AFTER", "off")
PRUNE_AFTER = (
    None if _prune_after.lower() == "off" else env.age("PARLOUR_PRUNE_AFTER", _prune_after)
)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = env.text("REDIS_URL")
CHANNEL_LAYERS = {"default": env.channel_layer(REDIS_URL)}

# Addresses

PUBLIC_URL = env.text("PARLOUR_URL") and env.origin("PARLOUR_URL", env.text("PARLOUR_URL"))
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = []
if PUBLIC_URL:
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 31_536_000
    # HSTS for subdomains, and preloading, would bind hosts that are not Parlour's to decide for.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Over plain HTTP, browsers only complain of it.
TRUSTED_PROXIES = env.words("PARLOUR_PROXIES")

_origins = env.words("PARLOUR_ORIGINS")
CORS_ALLOW_ALL_ORIGINS = "*" in _origins
CORS_ALLOWED_ORIGINS = [env.origin("PARLOUR_ORIGINS", each) for each in _origins if each != "*"]
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key"]
CORS_EXPOSE_HEADERS = ["idempotency-key", "retry-after"]

# A page runs this server's files, and nothing inline.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["accounts.hashers.Argon2Hasher"]
REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["rooms.throttles.PostThrottle"],
    "UNAUTHENTICATED_USER": None,
}
SIMPLE_JWT = {
    "ACCESS_TOKEN_LIFETIME": timedelta(hours=24),
    "AUTH_TOKEN_CLASSES": ["accounts.tokens.RevocableToken"],
    "CHECK_REVOKE_TOKEN": True,
    "LEEWAY": timedelta(minutes=5),  # By how much servers' clocks may differ.
}
BLACKJACK_REQUIRE_TOKEN = env.switch("PARLOUR_REQUIRE_SEAT_TOKEN", False)

# Alerts

PUSH_SERVICES = [
    "https://fcm.googleapis.com",  # Chrome, and most browsers that are built on it.
    "https://jmt17.google.com",  # Chromium, and Chrome's previews.
    "https://updates.push.services.mozilla.com",
    "https://*.notify.windows.com",
    "https://*.push.apple.com",
    *(env.origin("PARLOUR_PUSH_SERVICES", each) for each in env.words("PARLOUR_PUSH_SERVICES")),
]

# Limits

MAX_MESSAGE_BYTES = env.count("PARLOUR_MAX_MESSAGE_BYTES", 64 * 1024)
MAX_UNSENT_BYTES = env.count("PARLOUR_MAX_UNSENT_BYTES", 1024 * 1024)
PING_SECONDS = env.count("PARLOUR_PING_SECONDS", 20)
_rates = {"refusals": 200, "wrong_passwords": 10, "wrong_codes": 600, "creations": 2000}
RATE_LIMITS = {
    name: env.count(f"PARLOUR_MAX_{name.upper()}", most)
    for name, most in _rates.items()
    if env.switch("PARLOUR_LIMITS", True)
}

# Language models

LLM_PROVIDERS = env.llm_providers()
LLM_CONCURRENCY = env.count("PARLOUR_LLM_CONCURRENCY", 16)
LLM_CALL_SECONDS = env.count("PARLOUR_LLM_CALL_SECONDS", 120)
LLM_RETRY_SECONDS = env.count("PARLOUR_LLM_RETRY_SECONDS", 120)

# Monitoring

METRICS_TOKEN = env.text("PARLOUR_METRICS_TOKEN")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "config.ops.logs.OneLine"}},
    "filters": {
        "noise": {"()": "django.utils.log.CallbackFilter", "callback": logs.is_worth_logging}
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["noise"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "config": {"level": "INFO"},
        "rooms": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},  # Refused requests are not logged.
        "django.security": {"level": "CRITICAL"},
    },
}
