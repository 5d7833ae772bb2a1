"""The long-lived parts of one installation, which `app.py` builds once and hands round."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from mcp_bridge.common.clock import Clock
from mcp_bridge.common.settings import Settings
from mcp_bridge.household.store import Store
from mcp_bridge.personal.stores import PersonalStores
from mcp_bridge.storage import Database
from mcp_bridge.storage.keys import InstallationKey

if TYPE_CHECKING:
    from mcp_bridge.coordinator.availability import Availability
    from mcp_bridge.demo.controls import Demo


@dataclass
class Services:
    settings: Settings
    db: Database
    clock: Clock
    key: InstallationKey
    store: Store
    personal: PersonalStores
    availability: "Availability"
    demo: "Demo | None" = None

    def close(self) -> None:
        self.personal.close()
        self.db.close()
