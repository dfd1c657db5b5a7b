"""Random transactions on the source. Each moves money from an account into the ledger, with other work in between.

A writer keeps no model: it reads the catalogue, and begins anew after any error. The source itself is the truth.
"""

import contextlib
import itertools
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from database import DATABASE_ERRORS, Columns, Database, Session
from schema_changes import CHANGES, SchemaChanger

ACCOUNTS, BALANCE = 300, 1000
IDS = 3000
FIXED_TABLES = {
    "accounts": "id bigint PRIMARY KEY, balance bigint NOT NULL",
    "ledger": "ticket bigint NOT NULL, amount bigint NOT NULL",
    "orders": "id bigint PRIMARY KEY, total bigint",
    "items": "id bigint PRIMARY KEY, order_id bigint, "
    "FOREIGN KEY (order_id) REFERENCES orders (id) ON DELETE CASCADE ON UPDATE CASCADE",
}
TEXTS = ["", "NULL", "\\N", "it's", 'a "b"', "tab\tline\nend\r", "back\\slash", "trailing ", "Grüße 🙂", "100%", "007"]


class Writer:
    def __init__(self, source: Database, random: Random, number: int, log: Callable[[str], None]) -> None:
        self.source, self.random, self.number, self.log = source, random, number, log
        self.session = Session(source)
        self.changer = SchemaChanger(self.session, random, log)
        self.tables: dict[str, Columns] = {}
        self.done: Counter[str] = Counter()

    def fill(self) -> None:
        for name, columns in FIXED_TABLES.items():
            self.session.run(f"CREATE TABLE {name} ({columns})")
        self.session.run("CREATE INDEX items_order ON items (order_id)")
        for shape in ("keyed", "unique", "keyless"):
            self.changer.create(shape)
        self.read_catalogue()
        self.insert("accounts", [[number, BALANCE] for number in range(ACCOUNTS)])
        self.insert("ledger", [[-number, 0] for number in range(1, 2000)])
        for table in self.changing_tables():
            self.insert(table, [self.row(table, number) for number in range(0, IDS, 2)])
            self.write_large_value(table)
        for _ in range(50):
            self.place_order("orders")
        self.session.close()

    def read_catalogue(self) -> None:
        self.tables = self.session.tables()

    def changing_tables(self) -> list[str]:
        return [table for table in self.tables if table not in FIXED_TABLES]

    def value(self, kind: str) -> object:
        if self.random.random() < 0.15:
            return None
        if kind == "int":
            return self.random.randrange(-(1 << 62), 1 << 62)
        data = self.random.randbytes(self.random.randrange(40))
        return data if kind == "blob" else self.random.choice([data.hex(), self.random.choice(TEXTS)])

    def row(self, table: str, number: int) -> list[object]:
        return [number if name == "id" else self.value(kind) for name, kind in self.tables[table].items()]

    def some_id(self) -> int:
        """Half of them are among a few, so that one batch has several changes of a row."""
        return self.random.randrange(self.random.choice([12, IDS]))

    def insert(self, table: str, rows: list[list[object]]) -> None:
        columns = self.tables[table]
        for first in range(0, len(rows), 250):
            part = rows[first : first + 250]
            marks = ", ".join([f"({', '.join('?' * len(columns))})"] * len(part))
            statement = self.source.insert_new.format(f"{table} ({', '.join(columns)}) VALUES {marks}")
            self.session.run(statement, [value for row in part for value in row])

    def insert_row(self, table: str) -> None:
        """Without a key, the table then has equal rows."""
        self.insert(table, [self.row(table, self.some_id())] * self.random.choice([1, 1, 2]))

    def update_rows(self, table: str, count: int = 2) -> None:
        name, kind = self.random.choice([item for item in self.tables[table].items() if item[0] not in ("id", "code")])
        first = self.some_id()
        statement = f"UPDATE {table} SET {name} = ? WHERE id BETWEEN {first} AND {first + count}"
        self.session.run(statement, [self.value(kind)])

    def delete_rows(self, table: str) -> None:
        self.session.run(f"DELETE FROM {table} WHERE id = {self.some_id()}")

    def change_key(self, table: str) -> None:
        old, new = self.some_id(), self.some_id()
        self.session.run(f"DELETE FROM {table} WHERE id = {new}")
        self.session.run(f"UPDATE {table} SET id = {new} WHERE id = {old}")

    def write_large_value(self, table: str) -> None:
        for name, kind in self.tables[table].items():
            if kind != "int" and self.random.random() < 0.5:
                data = self.random.randbytes(self.random.choice([5_000, 5_000, 100_000]))
                value = data if kind == "blob" else data.hex()
                self.session.run(f"UPDATE {table} SET {name} = ? WHERE id = {self.some_id()}", [value])

    def write_megabytes(self, table: str) -> None:
        """Enough for an apply to begin the transaction before the trail has all of it."""
        for name, kind in self.tables[table].items():
            if kind != "int":
                number = self.some_id()
                self.insert(table, [self.row(table, number)])
                for _ in range(12):
                    data = self.random.randbytes(300_000)
                    value = data if kind == "blob" else data[:150_000].hex()
                    self.session.run(f"UPDATE {table} SET {name} = ? WHERE id = {number}", [value])
                    self.insert_row(table)
                self.session.run(f"DELETE FROM {table} WHERE id = {number}")
                return

    def write_many_rows(self, table: str) -> None:
        first = self.random.randrange(IDS - 1200)
        self.session.run(f"DELETE FROM {table} WHERE id BETWEEN {first} AND {first + 1200}")
        self.insert(table, [self.row(table, first + offset) for offset in range(1200)])
        self.update_rows(table, 400)

    def place_order(self, _: str) -> None:
        order = self.random.randrange(100)
        self.insert("orders", [[order, self.value("int")]])
        self.insert("items", [[self.random.randrange(IDS), order] for _ in range(3)])

    def cascade(self, _: str) -> None:
        self.random.choice([self.delete_rows, self.change_key])("orders")

    def undo_part(self, table: str) -> None:
        self.session.run("SAVEPOINT part")
        self.insert("ledger", [[0, 1]])
        self.random.choice([self.insert_row, self.update_rows, self.delete_rows])(table)
        self.session.run("ROLLBACK TO SAVEPOINT part")

    def write_rows(self, steps: list[str]) -> None:
        weights: dict[Callable[[str], None], float] = {
            self.insert_row: 10,
            self.update_rows: 10,
            self.delete_rows: 4,
            self.change_key: 4,
            self.place_order: 3,
            self.cascade: 1,
            self.undo_part: 2,
            self.write_large_value: 1,
            self.write_many_rows: 0.3,
            self.write_megabytes: 0.15,
        }
        for step in self.random.choices(list(weights), list(weights.values()), k=self.random.randrange(4)):
            step(self.random.choice(self.changing_tables()))
            steps.append(step.__name__)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[list[str]]:
        steps = ["commit"]
        self.session.run(self.source.begin)
        if self.source.dbtype == "postgresql" and self.random.random() < 0.5:
            self.session.run("SET LOCAL synchronous_commit = off")
        if self.source.dbtype == "sqlite":
            # It would take bytes for a column that has become one of numbers, which a target must refuse.
            self.read_catalogue()
        yield steps
        commits = self.random.random() < 0.93
        self.session.run("COMMIT" if commits else "ROLLBACK")
        self.done.update(steps if commits else ["rollback"])

    def transfer(self, ticket: int) -> None:
        amount, account = self.random.randrange(1, 50), self.random.randrange(self.number, ACCOUNTS, 2)
        with self.transaction() as steps:
            self.session.run(f"UPDATE accounts SET balance = balance - {amount} WHERE id = {account}")
            self.write_rows(steps)
            self.insert("ledger", [[ticket, amount]])

    def change_schema(self) -> None:
        """No money moves here: a MySQL target shows such a transaction in parts."""
        if self.source.ddl_commits:
            self.done[self.changer.change(self.random.choice(CHANGES), self.changing_tables())] += 1
        else:
            with self.transaction() as steps:
                for _ in range(self.random.choice([1, 1, 2, 3])):
                    self.write_rows(steps)
                    steps.append(self.changer.change(self.random.choice(CHANGES), self.changing_tables()))
                    self.read_catalogue()
                self.write_rows(steps)
            self.log("DDL ends")
        self.read_catalogue()

    def step(self, ticket: int) -> None:
        try:
            if self.session.connection is None or ticket % 8 == 0:
                self.read_catalogue()
            if self.number == 0 and self.random.random() < 0.1:
                self.change_schema()
            else:
                self.transfer(ticket)
        except DATABASE_ERRORS as error:
            self.log(f"writer {self.number}: {str(error).strip()[:200]!r}")
            self.session.close()


class Workload:
    """Two writers, so that transactions commit in another order than they began."""

    def __init__(self, source: Database, seed: str, log: Callable[[str], None], arrived: Callable[[], int]) -> None:
        self.writers = [Writer(source, Random(f"{seed} writer {number}"), number, log) for number in range(2)]
        self.writers[0].fill()
        self.arrived, self.tickets, self.ending = arrived, itertools.count(1), threading.Event()
        self.error: Exception | None = None
        self.threads = [threading.Thread(target=self.write, args=[writer], daemon=True) for writer in self.writers]
        for thread in self.threads:
            thread.start()

    def write(self, writer: Writer) -> None:
        try:
            ticket = 0
            # On a busy machine the engine must still be able to catch up.
            while not self.ending.wait(0.05 if ticket < self.arrived() + 100 else 0.3):
                ticket = next(self.tickets)
                writer.step(ticket)
        except Exception as error:
            self.error = error
        writer.session.close()

    def close(self) -> None:
        self.ending.set()
        for thread in self.threads:
            thread.join()
