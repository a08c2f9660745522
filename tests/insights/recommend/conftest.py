import shutil

import pytest

from planner.store.db.workspace import Workspace
from tests.insights.recommend import hobbies
from tests.shops import load


@pytest.fixture(scope="session")
def hobby_file(tmp_path_factory, blank_file):
    shop = Workspace(shutil.copy(blank_file, tmp_path_factory.mktemp("hobbies") / "shop.db"))
    load(shop, *hobbies.lines())
    people = [f"{shelf}{n:02}" for shelf in hobbies.SHELVES for n in range(20)]
    listed = (f"{who},{who}@example.com,yes" for who in [*people, "N00"])
    load(shop, "customer_id,email,email_consent", *listed)
    return shop.path


@pytest.fixture
def shop(workspace, hobby_file):
    """`workspace`, holding the shop of `hobbies` and N00, who has bought nothing."""
    shutil.copy(hobby_file, workspace.path)
    return workspace
