"""`family-relay setup`: takes an empty folder to a linked Echo, in seven steps.

Each step looks at what is there before it changes anything, saves only what it has seen work, and
raises `Stuck` if it cannot go on. So the way to resume, repair or upgrade is to run them all again.
"""

from collections.abc import Callable

from mcp_bridge.operations.deploy.setup import address, family, linking, mail, service, skill
from mcp_bridge.operations.deploy.setup.run import SetupRun

STEPS: dict[str, Callable[[SetupRun], None]] = {
    "Address": address.choose,
    "Mail": mail.connect,
    "Service": service.start,
    "Skill": skill.deploy,
    "Account linking": linking.configure,
    "Household": family.create_household,
    "Echo": family.link_echo,
}
