"""The long-lived parts of one installation, which a process builds once and passes around."""

from dataclasses import dataclass

from mcp_bridge.common.clock import Clock
from mcp_bridge.common.settings import Settings
from mcp_bridge.coordinator.availability import Availability
from mcp_bridge.household.store import Store
from mcp_bridge.personal.stores import PersonalStores
from mcp_bridge.storage import Database
from mcp_bridge.storage.keys import InstallationKey


@dataclass
class Services:
    settings: Settings
    db: Database
    clock: Clock
    key: InstallationKey
    store: Store
    personal: PersonalStores
    availability: Availability
    demo: bool = False  # True while `family-relay demo` is serving

    def close(self) -> None:
        self.personal.close()
        self.db.close()
