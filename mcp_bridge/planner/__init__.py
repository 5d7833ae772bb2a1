"""The scheduler: a problem in whole minutes goes in, a proven plan or a proven conflict comes out.

It is pure: no clock, no database, and nothing imported from the rest of Family Relay.
"""

from .problem import Assignment, Person, Problem, Result, Task, Window
from .reading import InvalidProblem, parse_problem, read_problem
from .rules import Rules
from .solving import solve

__all__ = [
    "Assignment",
    "InvalidProblem",
    "Person",
    "Problem",
    "Result",
    "Rules",
    "Task",
    "Window",
    "parse_problem",
    "read_problem",
    "solve",
]
