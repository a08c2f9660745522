"""The smallest change that a workspace can be given."""

from planner.store.workspace import shop


def name_shop(workspace, name):
    with workspace.writing() as db:
        shop.profile(db).name = name
