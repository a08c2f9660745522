"""Runs on the connection, and inside the transaction, that `store.workspace` provides."""

from alembic import context

from planner.store.tables.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
