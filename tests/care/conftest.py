from tests.support import shared_relay

module_relay, relay = shared_relay.module_relay, shared_relay.relay
