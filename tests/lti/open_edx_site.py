"""Open edX's own LTI views and models, as a site of their own. It runs in .venv-open-edx.

Only the calls into the rest of Open edX (its course store and its permissions) are stood in for.
Its arguments are the tool's login, launch and keys URLs. It prints what the tool must be told.
"""

import json
import sys
from types import SimpleNamespace
from unittest.mock import Mock
from wsgiref.simple_server import make_server

import django
from django.conf import settings

login_url, launch_url, keys_url = sys.argv[1:]
server = make_server("127.0.0.1", 0, None)
site = f"http://127.0.0.1:{server.server_port}"
apps = ["django.contrib.auth", "django.contrib.contenttypes", "config_models", "lti_consumer"]
settings.configure(
    SECRET_KEY="test",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=apps,
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    MIGRATION_MODULES={app.rpartition(".")[2]: None for app in apps},
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    LOGGING_CONFIG=None,
    STATIC_URL="/static/",
    USAGE_ID_PATTERN=r"(?P<usage_id>[^/]+)",
    LMS_ROOT_URL=site,
    PLATFORM_NAME="Open edX",
    FEATURES={},
)
django.setup()

# ruff: noqa: E402 (Django's models can be imported only now)
from django.contrib.auth.models import AnonymousUser
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.core.management import call_command
from django.http import HttpResponseRedirect, JsonResponse
from django.urls import include, path
from lti_consumer.api import get_lti_1p3_launch_start_url
from lti_consumer.data import Lti1p3LaunchData
from lti_consumer.models import Lti1p3Passport, LtiAgsScore, LtiConfiguration
from lti_consumer.plugin import compat
from opaque_keys.edx.keys import UsageKey

BLOCK = UsageKey.from_string("block-v1:school+moths+1+type@lti_consumer+block@activity")

compat.load_enough_xblock = Mock(side_effect=ValueError)
compat.load_block_as_user = Mock(return_value=SimpleNamespace(has_score=False))
compat.user_has_studio_write_access = Mock(return_value=True)
WSGIRequest.user = AnonymousUser()

call_command("migrate", run_syncdb=True, verbosity=0)
passport = Lti1p3Passport.objects.create(lti_1p3_tool_keyset_url=keys_url)
activity = LtiConfiguration.objects.create(
    location=BLOCK,
    version=LtiConfiguration.LTI_1P3,
    config_store=LtiConfiguration.CONFIG_ON_DB,
    lti_1p3_passport=passport,
    lti_1p3_oidc_url=login_url,
    lti_1p3_launch_url=launch_url,
    lti_advantage_deep_linking_enabled=True,
    lti_advantage_deep_linking_launch_url=launch_url,
)


def open_activity(request):
    """As the XBlock does. With `choose`, as Studio does."""
    data = Lti1p3LaunchData(
        user_id=request.GET["user"],
        user_role=request.GET["role"],
        name=request.GET.get("name"),
        config_id=activity.config_id,
        resource_link_id=str(BLOCK),
        context_id=str(BLOCK.course_key),
        launch_presentation_document_target="iframe",
    )
    chosen = activity.ltidlcontentitem_set.first()
    is_choosing = "choose" in request.GET
    return HttpResponseRedirect(
        get_lti_1p3_launch_start_url(data, is_choosing, chosen and chosen.id)
    )


def gradebook(_):
    return JsonResponse(dict(LtiAgsScore.objects.values_list("user_id", "score_given")))


urlpatterns = [
    path("activity", open_activity),
    path("gradebook", gradebook),
    path("api/", include("lti_consumer.plugin.urls")),
]
api = f"{site}/api/lti_consumer/v1"
details = {
    "issuer": site,
    "client_id": passport.lti_1p3_client_id,
    "login_url": f"{api}/launch/",
    "token_url": f"{api}/token/{passport.passport_id}",
    "keys_url": f"{api}/public_keysets/{passport.passport_id}",
    "deployment_ids": ["1"],
}
print(json.dumps(details), flush=True)
server.set_app(WSGIHandler())
server.serve_forever()
