"""`python -m maxgrad_service DESCRIPTOR`, as `maxgrad serve` and `maxgrad up` start it."""

import sys

from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import exit_status, load_settings
from maxgrad_service.server import serve

try:
    serve(load_settings(), listener=int(sys.argv[1]))
except MaxgradError as error:
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(exit_status(error))
