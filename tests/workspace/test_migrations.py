import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from planner.common.bundled import bundled
from planner.common.errors import WorkspaceError
from planner.store.db.workspace import Workspace
from planner.store.tables.schema import metadata
from tests.shops import dump, load, query


@pytest.fixture
def upgrade(workspace, tmp_path):
    """Opens a workspace with orders in it, under one more migration made of the given lines."""
    load(workspace, "order_id,customer,date,amount,product", "A,1,2025-01-05,10,Tea")
    ((head,),) = query(workspace, "SELECT version_num FROM alembic_version")
    folder = shutil.copytree(bundled("migrations"), tmp_path / "migrations")

    def upgrade(*lines):
        (folder / "versions" / "9000_next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = '9000', '{head}'\n"
            "def upgrade():\n" + "".join(f"    {line}\n" for line in lines)
        )
        return Workspace(workspace.path, folder)

    return upgrade


def test_the_migrations_build_the_declared_tables(workspace):
    with workspace.reading() as db:
        context = MigrationContext.configure(db.connection(), opts={"compare_type": False})
        assert compare_metadata(context, metadata) == []


def test_keys_and_kinds_of_column_are_as_declared(workspace, tmp_path):
    """Alembic's comparison leaves out primary keys and SQLite's table options."""
    engine = create_engine(f"sqlite:///{tmp_path / 'declared.db'}")
    metadata.create_all(engine)
    shape = """SELECT t.name, c.name, c.pk, replace(c.type, 'VARCHAR', 'TEXT'),
                      t.sql LIKE '%WITHOUT ROWID%', t.sql LIKE '%AUTOINCREMENT%'
               FROM sqlite_master t, pragma_table_info(t.name) c
               WHERE t.type = 'table' AND t.name != 'alembic_version'"""
    with engine.connect() as connection:
        declared = set(map(tuple, connection.exec_driver_sql(shape)))
    engine.dispose()
    assert set(query(workspace, shape)) == declared


def test_an_upgrade_takes_a_backup_and_keeps_child_rows(workspace, upgrade):
    before = dump(workspace)
    upgraded = upgrade(
        "with op.batch_alter_table('orders', recreate='always') as table:",
        "    table.add_column(sa.Column('note', sa.Text))",
    )
    joined = "SELECT product, note FROM order_line JOIN orders ON orders.id = order_id"
    assert query(upgraded, joined) == [("Tea", None)]
    (backup,) = workspace.path.parent.glob("*.backup")
    assert dump(Workspace(backup)) == before


@pytest.mark.parametrize(
    ("statement", "says"),
    [("DELETE FROM orders", "lost links"), ("DROP TABLE missing", "Nothing has been changed")],
)
def test_a_failed_upgrade_changes_nothing(workspace, upgrade, statement, says):
    before = dump(workspace)
    with pytest.raises(WorkspaceError, match=says):
        upgrade("op.drop_table('feedback')", f"op.execute('{statement}')")
    assert dump(workspace) == before


def test_the_first_format_keeps_its_shop_and_gains_a_date_style(tmp_path):
    later = shutil.ignore_patterns("000[2-9]*", "00[1-9]*")
    first = shutil.copytree(bundled("migrations"), tmp_path / "migrations", ignore=later)
    with closing(sqlite3.connect(Workspace(tmp_path / "old.db", first).path)) as old, old:
        old.execute("UPDATE shop SET name = 'Tea', currency = 'EUR'")
    upgraded = Workspace(tmp_path / "old.db")
    shop = query(upgraded, "SELECT name, currency, date_style FROM shop")
    assert shop == [("Tea", "EUR", "31 Dec 2026")]
    assert query(upgraded, "SELECT * FROM logo") == []
