from tests.courses.conftest import (  # noqa: F401 (fixtures)
    course_redis,
    database_url,
    make_school,
    postgres,
    school,
)
