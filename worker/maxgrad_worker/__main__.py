"""`python -m maxgrad_worker`, as `maxgrad worker` and `maxgrad up` start it."""

import sys

from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import exit_status, load_settings
from maxgrad_worker.process import work

try:
    work(load_settings())
except MaxgradError as error:
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(exit_status(error))
