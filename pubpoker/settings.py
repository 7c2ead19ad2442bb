"""Safe with no configuration. docs/hosting.md explains each environment variable."""

import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from pubpoker.config import folders
from pubpoker.config.addresses import host_of, last_served
from pubpoker.config.environment import LiteralEnv

django_stubs_ext.monkeypatch()
env = LiteralEnv()

# The site

DATA_DIR = folders.made_data_dir(env.str("PUBPOKER_DATA_DIR", ""))
SITE_URL = (env.str("PUBPOKER_URL", "") or last_served(DATA_DIR)).rstrip("/").lower()
SITE_HOST = host_of(SITE_URL)
HAS_OWN_URL = bool(env.str("PUBPOKER_URL", ""))
SECRET_KEY = env.str("SECRET_KEY", "") or folders.stored_secret_key(DATA_DIR)
DEBUG = env.bool("PUBPOKER_DEBUG", False)

INSTALLED_APPS = [
    "pubpoker",
    "pubpoker.accounts",
    "pubpoker.audit",
    "pubpoker.branding",
    "pubpoker.idempotency",
    "pubpoker.outbox",
    "pubpoker.pictures",
    "leagues",
    "leagues.setup",
    "leagues.company",
    "leagues.entry",
    "leagues.nights",
    "leagues.conduct",
    "leagues.identity",
    "leagues.privacy",
    "leagues.stats",
    "leagues.following",
    "leagues.transfer",
    "leagues.clubs",
    "leagues.live",
    "leagues.checkin",
    "leagues.office",
    "finals",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_standardized_errors",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "pubpoker.pages.caching.private_by_default",
    "csp.middleware.CSPMiddleware",
    "django.middleware.common.CommonMiddleware",
    "pubpoker.server.middleware.refuse_unreadable_requests",
    "pubpoker.idempotency.middleware.IdempotencyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "leagues.links.opened_links_middleware",
    "leagues.following.middleware.keep_choices",
    "leagues.following.middleware.mark_choices",
    "leagues.checkin.phones.arrival_middleware",
    "pubpoker.pages.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "pubpoker.pages.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "pubpoker.urls"

LANGUAGE_CODE = "en-gb"
USE_I18N = False  # There is one language, so no link or date need ask which.
TIME_ZONE = "Europe/London"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.bundled("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "pubpoker.branding.tags",
                "pubpoker.pages.components",
                "pubpoker.pages.tags",
                "leagues.templatetags.names",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pubpoker.branding.context_processors.brand",
                "pubpoker.pages.context_processors.site",
            ],
        },
    }
]
FORM_RENDERER = "pubpoker.pages.forms.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [folders.bundled("static")]
STORAGES = {"staticfiles": {"BACKEND": "pubpoker.pages.static_files.Storage"}}
WHITENOISE_USE_FINDERS = True

# Storage

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "pubpoker.sqlite3"}
    }
if DATABASES["default"].get("ENGINE") == "django.db.backends.sqlite3":
    folders.make_private(*folders.sqlite_files(DATABASES["default"]["NAME"]))
    # Taking the write lock at BEGIN makes writers queue instead of failing half way.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            "PRAGMA journal_mode=WAL; "
            # Each thread has a connection, and the system's own cache serves them all.
            "PRAGMA cache_size=-512; "
            # The write that fills the log also empties it. By default that is every seventh game.
            "PRAGMA wal_autocheckpoint=10000"
        ),
    }
    DATABASES["default"]["CONN_MAX_AGE"] = None  # Opening it costs more than most queries.
elif DATABASES["default"].get("ENGINE") == "django.db.backends.postgresql":
    DATABASES["default"].setdefault("OPTIONS", {})
    DATABASES["default"]["OPTIONS"]["pool"] = {"min_size": 1, "max_size": 10, "timeout": 10}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
else:
    raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES: dict[str, dict[str, object]] = {
    # It holds the rate limits, which all processes share and which must outlast Redis.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "pubpoker_cache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    # A page's key comes from the database, so each process can keep its own.
    "pages": {
        "BACKEND": "pubpoker.pages.memory.BoundedMemoryCache",
        "LOCATION": "pages",
        "OPTIONS": {"MAX_ENTRIES": 2000},
    },
}

# A pasted list may be as long as an uploaded file, and form encoding can triple its size.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
BODY_PAUSE_TIMEOUT = 30  # In seconds, with nothing more of a request's body arriving.
BODY_TIMEOUT = 15 * 60
UPLOADS_A_MINUTE = 30  # For each sign-in or token, since a pub's Wi-Fi is one address.

# Jobs

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
# An import tries Redis once, as a periodic job runs it anyway. Workers try for ever.
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 1,
    "socket_timeout": 2,
    "max_retries": 0,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
# No task is acknowledged late or retried: what is owed is in the database, for the next run.
CELERY_TASK_TIME_LIMIT = 30 * 60
CELERY_WORKER_HIJACK_ROOT_LOGGER = CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
CELERY_BEAT_SYNC_EVERY = 1  # The file's age then shows whether beat is alive.
CELERY_BEAT_SCHEDULE = {
    "sweep-weeks": {"task": "leagues.tasks.sweep_weeks", "schedule": 60},
    "sweep-offers": {"task": "finals.tasks.sweep_offers", "schedule": 60},
    "sweep-votes": {"task": "leagues.clubs.tasks.sweep_votes", "schedule": 60},
    "send-waiting-mail": {
        "task": "pubpoker.outbox.tasks.send_waiting_mail",
        "schedule": 5,
        "options": {"expires": 30},  # Or runs would pile up ahead of the sweeps.
    },
    "run-imports": {
        "task": "leagues.tasks.run_waiting_imports",
        "schedule": 5,
        "options": {"expires": 5},
    },
    "clear-old-imports": {"task": "leagues.transfer.tasks.clear_old_imports", "schedule": 3600},
    "clear-old-arrivals": {"task": "leagues.checkin.tasks.clear_old_arrivals", "schedule": 3600},
    "clear-old-applications": {
        "task": "leagues.office.tasks.clear_old_applications",
        "schedule": 3600,
    },
    "find-duplicates": {"task": "leagues.office.tasks.find_duplicates", "schedule": 900},
    "clear-old-drafts": {"task": "leagues.tasks.clear_old_drafts", "schedule": 3600},
    "clear-expired-sessions": {
        "task": "pubpoker.accounts.tasks.clear_expired_sessions",
        "schedule": 3600,
    },
    "clear-old-receipts": {
        "task": "pubpoker.idempotency.tasks.clear_old_receipts",
        "schedule": 3600,
    },
    "back-up-daily": {"task": "pubpoker.backups.tasks.back_up_daily", "schedule": 3600},
}
CELERY_IMPORTS = ["pubpoker.backups.tasks"]  # It is in no app, so it would not be discovered.

# Mail

_mail_url = env.str("EMAIL_URL", "") or "consolemail://"
HAS_MAIL_SERVER = _mail_url.startswith("smtp")
# django-environ takes smtps for STARTTLS, where everyone else means TLS from the first byte.
vars().update(env.email_url_config(_mail_url.replace("smtps://", "smtp+ssl://", 1)))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("PUBPOKER_FROM_EMAIL", "") or f"Pub Poker <no-reply@{SITE_HOST}>"

# Signing in

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "pubpoker.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
LINKS_COOKIE_NAME = "links"
FOLLOWING_COOKIE_NAME = "following"

_signup = env.str("PUBPOKER_SIGNUP", "") or "invitation"
if _signup not in ("invitation", "open"):
    raise ImproperlyConfigured("PUBPOKER_SIGNUP must be invitation or open.")
SIGNUP_IS_OPEN = _signup == "open"

ACCOUNT_ADAPTER = "pubpoker.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"signup": "pubpoker.accounts.signup.SignupForm"}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 15 * 60  # Mail is slow to arrive on a pub's signal.
# A pub's Wi-Fi is one address, so the tight limits are the ones for each account.
ACCOUNT_RATE_LIMITS = {
    "login": "120/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
    "request_login_code": "60/m/ip,3/m/key",
    "apply": "10/h/ip",
    "check_in": "60/m/ip,400/h/ip",  # A whole pub may share one address.
}

MFA_ADAPTER = "pubpoker.accounts.two_factor.TwoFactorAdapter"
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True  # Every account has proved its address by a link or a code.

# Security

ALLOWED_HOSTS = [SITE_HOST, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
BEHIND_HTTPS = SITE_URL.startswith("https://")
ALLAUTH_TRUSTED_PROXY_COUNT = int(env.str("PUBPOKER_PROXIES", "") or BEHIND_HTTPS)
if BEHIND_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains and for preloading, which would bind other sites too.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "pubpoker.config.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["pubpoker.api.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["pubpoker.api.parsers.JSONObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "pubpoker.api.pagination.NextPagination",
    "DEFAULT_SCHEMA_CLASS": "pubpoker.api.schema.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "drf_standardized_errors.handler.exception_handler",
}
DRF_STANDARDIZED_ERRORS = {
    "EXCEPTION_HANDLER_CLASS": "pubpoker.api.errors.ExceptionHandler",
    "EXCEPTION_FORMATTER_CLASS": "pubpoker.api.errors.ExceptionFormatter",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Pub Poker",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "CompanyRules": "leagues.models.company.company_scheme_choices",
        "CostKind": "leagues.clubs.models.kitty.COST_CHOICES",
        "GameStatus": "leagues.models.games.STATUS_CHOICES",
        "ImportState": "leagues.models.imports.Import.State",
        "LeagueStatus": "leagues.models.leagues.League.Status",
        "MoveReason": "leagues.clubs.api.fixtures.REASONS",
        "RequestState": "leagues.models.requests.RequestState",
        "RulesEnum": "leagues.models.leagues.rule_book_choices",
        "VoteKind": "leagues.clubs.models.votes.Vote.Kind",
        "VoteState": "leagues.clubs.models.votes.Vote.State",
        "WeekState": "leagues.api.seasons.WEEK_STATES",
    },
}
REST_KNOX = {"TOKEN_TTL": None}
