"""Finding damage before it becomes a wrong list or figure."""

import sqlite3

from planner.common.errors import WorkspaceError
from planner.domain.offer import Offer
from planner.store.db.records import from_json

_JSON = {
    "audience": ("filters",),
    "campaign": ("forecast",),
    "column_mapping": ("columns", "mapping"),
    "contact": ("addressee",),
    "customer": ("attributes",),
    "model": ("columns", "recipe", "card"),
    "profile": ("attributes",),
    "proof": ("details",),
}
_FLAWS = (
    "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM shop WHERE id = 1)",
    """SELECT 1 FROM contact LEFT JOIN campaign_offer USING (campaign_id, offer_id)
       WHERE place IS NULL""",
    *(
        f"SELECT 1 FROM {table} WHERE {column} != '' AND NOT json_valid({column})"
        for table, columns in _JSON.items()
        for column in columns
    ),
)


def pages_are_sound(connection: sqlite3.Connection) -> bool:
    """In a workspace of any format."""
    return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def tables_are_sound(connection: sqlite3.Connection, *tables: str) -> bool:
    """With their indexes."""
    checks = (connection.execute(f"PRAGMA integrity_check({table})") for table in tables)
    return all(check.fetchone() == ("ok",) for check in checks)


def links_are_sound(connection: sqlite3.Connection) -> bool:
    """A cached trait that has lost its run is never read, so it does no harm."""
    return all(table == "trait" for table, *_ in connection.execute("PRAGMA foreign_key_check"))


def columns_are_sound(connection: sqlite3.Connection) -> bool:
    """In a workspace of today's format."""
    from planner.store.tables.schema import metadata

    for table in metadata.tables.values():
        found = connection.execute("SELECT name FROM pragma_table_info(?)", [table.name])
        if set(table.columns.keys()) - {name for (name,) in found}:
            return False
    return True


def records_are_sound(connection: sqlite3.Connection) -> bool:
    """In a workspace of today's format."""
    try:
        for (options,) in connection.execute("SELECT options FROM offer").fetchall():
            from_json(Offer, options)
    except WorkspaceError:
        return False
    flawed = (connection.execute(flaw).fetchone() for flaw in _FLAWS)
    return links_are_sound(connection) and not any(flawed)
