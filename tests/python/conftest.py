import pytest


@pytest.fixture(scope="session")
def command(amk):
    """The program, under a name that does not hide the package."""
    return amk
