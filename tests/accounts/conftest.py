from datetime import timedelta

import pytest
from sqlalchemy import select


@pytest.fixture
def age():
    """`age(relay, Token.expires_at, hours=2)`: credentials keep real time, so move theirs back."""

    def move_back(relay, column, **length):
        with relay.services.db.write() as session:
            for row in session.scalars(select(column.class_).where(column.is_not(None))):
                setattr(row, column.key, getattr(row, column.key) - timedelta(**length))

    return move_back
