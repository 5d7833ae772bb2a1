"""A household with ten repeats, which may have been going for years."""

from datetime import date, datetime, time, timedelta

from sqlalchemy import insert, select

from mcp_bridge.contract.common import Repeat
from mcp_bridge.household.models import Series, Task, TaskState
from mcp_bridge.household.tasks import adding, listing, occurrences
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.household.tasks.recurrence import Schedule
from tests.support.relay import actor

WEEKS = {"next week": date(2027, 3, 15), "a week in June": date(2027, 6, 7)}
FIVE_YEARS = timedelta(weeks=261)


def add_repeats(services):
    def add_all(act):
        for number in range(10):
            start = datetime.combine(date(2027, 3, 9), time(7 + number))
            repeat = Repeat(every="day" if number < 5 else "week")
            adding.add(act, Details(title=f"chore {number}", start=start), repeat)

    services.store.change(actor(services, "Arun"), "add_task", add_all)


def add_five_years(services):
    """Begin each repeat five years sooner, with a task for every day, and return how many."""

    def backdate(act):
        rows = []
        for series in act.session.scalars(select(Series)).all():
            yesterday = series.first_day - timedelta(days=2)
            series.first_day -= FIVE_YEARS
            for each in Schedule.of(series).occurrences(until=yesterday):
                task = occurrences.unsaved(act, series, each)
                columns = {name: value for name, value in vars(task).items() if name[0] != "_"}
                rows.append(columns | {"state": TaskState.REPORTED, "reported_at": task.start})
        act.session.execute(insert(Task), rows)
        return len(rows)

    return services.store.change(actor(services, "Arun"), "add_task", backdate)


def list_week(act, monday):
    return listing.page(act, listing.Query(monday, monday + timedelta(days=6)))
