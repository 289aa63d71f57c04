import pytest

from tests.frames.scenes import SCENES, Shown


@pytest.fixture(scope="module", params=SCENES)
def shown(request):
    return Shown(SCENES[request.param])
