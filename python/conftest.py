import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Tests and the processes that they start leave the user's tables alone."""
    folder = tmp_path_factory.mktemp("cache")
    os.environ["TILESLIDE_CACHE"] = str(folder)
    return folder
