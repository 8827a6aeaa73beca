"""Alembic runs this on the connection that `store.migrate` has opened and locked."""

from alembic import context

from sportello.store.migrate import version

context.configure(connection=context.config.attributes["connection"], version_table=version.name)
context.run_migrations()
