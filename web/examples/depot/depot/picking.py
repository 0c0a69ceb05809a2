"""The work list on the pickers' scanners."""

from dataclasses import dataclass

from depot.stock import Lot


@dataclass(eq=False)
class Task:
    """An instruction to fetch units of one lot for one order."""

    order: int
    lot: Lot
    quantity: int
    picked: int = 0

    @property
    def outstanding(self) -> int:
        """The units still to be fetched."""
        return self.quantity - self.picked


class WorkList:
    """The tasks of all open orders."""

    def __init__(self) -> None:
        self._tasks: list[Task] = []
        # Scanners poll this number, and reload their list when it has changed.
        self.revision = 0
        self.put_back: list[tuple[Lot, int]] = []

    def add(self, task: Task) -> None:
        """Hand a task to the pickers."""
        self._tasks.append(task)
        self.revision += 1

    def tasks_for(self, order: int) -> list[Task]:
        """Return an order's tasks, finished or not."""
        return [task for task in self._tasks if task.order == order]

    def route(self) -> list[Task]:
        """Return the unfinished tasks in the order in which a picker reaches them."""
        waiting = [task for task in self._tasks if task.outstanding]
        return sorted(waiting, key=lambda task: task.lot.location.walking_order())

    def withdraw(self, task: Task) -> None:
        """Call off a task. Whatever is already in the tote waits to be put back."""
        self._tasks.remove(task)
        self.revision += 1
        if task.picked:
            self.put_back.append((task.lot, task.picked))

    def close(self, order: int) -> None:
        """Forget the tasks of an order that has left the building."""
        self._tasks = [task for task in self._tasks if task.order != order]
