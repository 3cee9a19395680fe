"""Alembic runs this, inside the transaction and the lock that `migrate.upgrade` holds."""

from alembic import context

from ginrummy.server.errors import SetupError

connection = context.config.attributes["connection"]
sqlite = connection.dialect.name == "sqlite"

# SQLite alters a table by building a new one and dropping the old. With foreign keys on, that drop
# would cascade to every row that refers to it.
if sqlite and connection.exec_driver_sql("PRAGMA foreign_keys").scalar():
    raise SetupError("a migration must not run with foreign keys on")

context.configure(connection=connection, transactional_ddl=True)
context.run_migrations()

if sqlite and (orphans := connection.exec_driver_sql("PRAGMA foreign_key_check").all()):
    table, _, parent, _ = orphans[0]
    raise SetupError(f"the migration was undone: rows of {table} would have no row in {parent}")
