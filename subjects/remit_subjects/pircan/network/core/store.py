"""Rows in SQLite. Table and column names come from our code, never from a request."""

import json
import sqlite3
import time
import uuid
from pathlib import Path
from typing import Any

Row = dict[str, Any]

sqlite3.register_converter("JSON", json.loads)


class Store:
    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(path, detect_types=sqlite3.PARSE_DECLTYPES, isolation_level=None)
        self.db.row_factory = sqlite3.Row
        # The data must outlive a killed process, not the machine, so nothing waits for the disk.
        self.db.executescript(
            "PRAGMA synchronous=OFF; PRAGMA journal_mode=WAL; PRAGMA foreign_keys=ON;"
            + Path(__file__).with_name("schema.sql").read_text("utf-8")
        )

    def add(self, table: str, **values: Any) -> Row:
        values = {"id": str(uuid.uuid4()), "created_at": time.time(), **values}
        slots = ", ".join("?" * len(values))
        query = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({slots}) RETURNING *"
        return dict(self.db.execute(query, _cells(values)).fetchall()[0])

    def all(self, table: str, **equal: Any) -> list[Row]:
        """The matching rows, oldest first."""
        query = f"SELECT * FROM {table} WHERE {_condition(equal)} ORDER BY rowid"
        return [dict(row) for row in self.db.execute(query, _cells(equal))]

    def one(self, table: str, **equal: Any) -> Row | None:
        return next(iter(self.all(table, **equal)), None)

    def change(self, table: str, row_id: str, **values: Any) -> Row:
        columns = ", ".join(f"{name} = ?" for name in values)
        query = f"UPDATE {table} SET {columns} WHERE id = ? RETURNING *"
        return dict(self.db.execute(query, [*_cells(values), row_id]).fetchall()[0])

    def delete(self, table: str, **equal: Any) -> int:
        query = f"DELETE FROM {table} WHERE {_condition(equal)}"
        return self.db.execute(query, _cells(equal)).rowcount

    def uses(self, key: str) -> int:
        query = "SELECT count(*) FROM uses WHERE key = ? AND expires_at > ?"
        return int(self.db.execute(query, (key, time.time())).fetchone()[0])

    def spend(self, key: str, limit: int, seconds: float) -> bool:
        """Count one use of `key`, unless it has had `limit` in the last `seconds`."""
        if self.uses(key) >= limit:
            return False
        self.db.execute("INSERT INTO uses VALUES (?, ?)", (key, time.time() + seconds))
        return True


def _condition(equal: Row) -> str:
    return " AND ".join(f"{name} IS ?" for name in equal) or "1"


def _cells(values: Row) -> list[Any]:
    return [json.dumps(v) if isinstance(v, list | dict) else v for v in values.values()]
