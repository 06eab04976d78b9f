import re
from pathlib import Path

import yaml
from openapi_spec_validator import validate

from maxgrad_service.spec import spec, spec_yaml

COMMITTED = Path(__file__).parents[2] / "openapi.yaml"


def test_the_committed_spec_is_fresh():
    assert yaml.safe_load(COMMITTED.read_text()) == spec(), "run 'make openapi'"


def test_the_served_spec_is_valid_openapi(rig):
    served = rig.http.get("/openapi.yaml").text

    assert served == spec_yaml()
    validate(yaml.safe_load(served))


def test_the_spec_has_every_route_and_no_other(rig):
    def shape(path):
        return re.sub(r"[<{][\w:]+[>}]", "*", path)

    routes = {
        (method.lower(), shape(rule.rule))
        for rule in rig.app.url_map.iter_rules()
        for method in rule.methods - {"OPTIONS", "HEAD"}
        if not rule.endpoint.startswith(("pages.", "learn.page", "lti."))
    }
    described = {
        (method, shape(path))
        for path, methods in spec()["paths"].items()
        for method in methods.keys() - {"parameters"}
    }
    assert routes == described


def test_the_specs_browser_needs_only_this_service(rig):
    files = re.findall(r'(?:src|href)="([^"]+)"', rig.http.get("/docs").text)

    assert len(files) == 4
    assert [rig.http.get(f"/{file}").status_code for file in files] == [200] * 4
