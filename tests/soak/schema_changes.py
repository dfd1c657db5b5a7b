"""Random DDL on the source. Names come from a small pool, so that a backlog knows one name for several things."""

import contextlib
import itertools
from collections.abc import Callable
from random import Random

from database import Session

TABLE_NAMES = [f"t{number}" for number in range(7)]
COLUMN_NAMES = [f"c{number}" for number in range(7)]
SHAPES = {
    "keyed": "id bigint PRIMARY KEY",
    "unique": "id bigint PRIMARY KEY, code bigint UNIQUE",
    "keyless": "id bigint",
}
CHANGES = ["create_table", "drop_table", "rename_table", "add_column", "drop_column", "rename_column", "truncate"]


class SchemaChanger:
    def __init__(self, session: Session, random: Random, log: Callable[[str], None]) -> None:
        self.session, self.source, self.random, self.log = session, session.database, random, log
        self.index_numbers = itertools.count(1)

    def run(self, statement: str) -> None:
        self.log(statement)
        self.session.run(statement)

    def change(self, wish: str, tables: list[str]) -> str:
        """Does as wished, or the opposite where there would be too many or too few; says which."""
        table = self.random.choice(tables)
        columns = [name for name in self.session.tables()[table] if name in COLUMN_NAMES]
        column = self.random.choice(columns)
        unused_column = self.random.choice([name for name in COLUMN_NAMES if name not in columns])
        if wish in ("create_table", "drop_table"):
            wish = "create_table" if len(tables) <= 2 else "drop_table" if len(tables) >= 5 else wish
        if wish in ("add_column", "drop_column"):
            wish = "add_column" if len(columns) <= 1 else "drop_column" if len(columns) >= 5 else wish

        match wish:
            case "create_table":
                self.create(self.random.choice(list(SHAPES)))
            case "drop_table":
                self.run(f"DROP TABLE {table}")
            case "rename_table":
                self.run(f"ALTER TABLE {table} RENAME TO {self.unused_table()}")
            case "add_column":
                self.run(f"ALTER TABLE {table} ADD COLUMN {unused_column} {self.definition()}")
            case "drop_column":
                self.drop_capture_triggers(table)
                self.run(f"ALTER TABLE {table} DROP COLUMN {column}")
            case "rename_column":
                self.run(f"ALTER TABLE {table} RENAME COLUMN {column} TO {unused_column}")
            case "truncate":
                # MariaDB can crash between emptying a table and logging that, which no reader of its log could know.
                with self.source.no_crash if self.source.ddl_commits else contextlib.nullcontext():
                    self.run(self.source.truncate.format(table))
        return wish

    def unused_table(self) -> str:
        tables = self.session.tables()
        return self.random.choice([name for name in TABLE_NAMES if name not in tables])

    def create(self, shape: str) -> None:
        table = self.unused_table()
        names = self.random.sample(COLUMN_NAMES, 3)
        columns = [f"{name} {declared}" for name, declared in zip(names, self.source.types.values())]
        if shape == "keyless" and self.source.dbtype == "postgresql" and self.random.random() < 0.5:
            # These rows are written before the table is published, so only a load brings them.
            values = [f"NULL::{declared} AS {name}" for name, declared in zip(names, self.source.types.values())]
            self.run(f"CREATE TABLE {table} AS SELECT id::bigint, {', '.join(values)} FROM generate_series(0, 40) id")
        else:
            self.run(f"CREATE TABLE {table} ({SHAPES[shape]}, {', '.join(columns)})")
        if shape == "keyless":
            self.run(f"CREATE INDEX by_id_{next(self.index_numbers)} ON {table} (id)")

    def definition(self) -> str:
        """A random default changes rows without row events, so the table has to be loaded again."""
        choices = [*self.source.types.values(), "bigint DEFAULT 42"]
        if self.source.random_number:
            choices.append(f"bigint DEFAULT ({self.source.random_number})")
        return self.random.choice(choices)

    def drop_capture_triggers(self, table: str) -> None:
        """As the manual says for SQLite, which keeps a column that a trigger names."""
        if self.source.dbtype == "sqlite":
            query = "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ? AND name GLOB 'twintrail_*'"
            for (trigger,) in self.session.run(query, [table]):
                self.session.run(f"DROP TRIGGER {trigger}")
