"""docs/errors.md, made from the catalogue of error codes."""

from maxgrad.contract.codes import Code, Kind

_INTRODUCTION = """\
# Error codes

`make openapi` writes this page from `maxgrad.contract.codes`. An error's `detail` names its cause
and remedy; see [the API](api.md#errors). New codes may appear in any release. The status is the
usual one: an unknown id gives 404 in a path, and 422 in a body.
"""


def error_table() -> str:
    page = _INTRODUCTION
    for kind in Kind:
        page += f"\n## {kind.name.replace('_', ' ').capitalize()}\n\n{kind.value}\n\n"
        page += "| code | status | meaning |\n|---|---|---|\n"
        for code in sorted(code for code in Code if code.kind is kind):
            page += f"| `{code}` | {code.status} | {code.meaning} |\n"
    return page


if __name__ == "__main__":
    print(error_table(), end="")
