"""Tables whose log is in the data file, so that they outlive a kernel and can be shared between kernels."""

import json
from dataclasses import astuple

from cardlib.play import wakeup
from cardlib.play.table import Entry, Setup, Table
from cardlib.storage.database import database


class StoredTable(Table):
    def __init__(self, table_id: int, setup: Setup) -> None:
        super().__init__(setup)
        self.id = table_id
        self._read_to = 0

    @staticmethod
    def create(setup: Setup) -> "StoredTable":
        table = StoredTable(0, setup)  # refuses a bad setup before anything is written
        [(table.id,)] = database().rows(
            "INSERT INTO tables (setup) VALUES (?) RETURNING id", json.dumps(setup.as_data())
        )
        return table

    @staticmethod
    def open(table_id: int) -> "StoredTable | None":
        rows = database().rows("SELECT setup FROM tables WHERE id = ?", table_id)
        if not rows:
            return None
        table = StoredTable(table_id, Setup(**json.loads(rows[0][0])))
        table.catch_up()
        return table

    def exists(self) -> bool:
        return bool(database().rows("SELECT 1 FROM tables WHERE id = ?", self.id))

    def catch_up(self) -> dict[str, str]:
        """Judge the entries that have arrived, and give their verdicts by key."""
        sql = "SELECT id, key, player, action, saw, at FROM entries WHERE table_id = ? AND id > ? ORDER BY id"
        verdicts = {}
        for row, key, *rest in database().rows(sql, self.id, self._read_to):
            self._read_to = row
            verdicts[key] = self.judge(Entry(key, *rest))
        return verdicts

    def submit(self, entry: Entry) -> str:
        """Write an entry and give its verdict, which is "void" for one that was judged before."""
        database().rows(
            "INSERT OR IGNORE INTO entries (table_id, key, player, action, saw, at) "
            "SELECT id, ?, ?, ?, ?, ? FROM tables WHERE id = ?",
            *astuple(entry),
            self.id,
        )
        wakeup.wake_others(self.id)
        return self.catch_up().get(entry.key, "void")

    def delete(self) -> None:
        database().rows("DELETE FROM tables WHERE id = ?", self.id)
