"""Talks to a running relay as a member, through the simulator."""

import re
from dataclasses import replace

from mcp_bridge.alexa.simulator import dialog
from mcp_bridge.alexa.simulator.built import dialog_slots
from mcp_bridge.alexa.simulator.envelopes import Speaker, intent_request
from mcp_bridge.alexa.simulator.reply import EchoReply


class Echo:
    """One member's Echo. A response that Alexa would refuse fails the test.

    `device` takes the fields of `Speaker`: locale="en-GB", screen=True, token=None for an account
    that is not linked, recognised=False for a voice that Alexa does not know, worst_seed=1
    for an Alexa who mishears and misroutes, reminders=Reminders(clock.now) for a Reminders API.
    """

    def __init__(self, relay, name: str, **device) -> None:
        token = relay.new_token(name, "Alexa", channel="voice")
        self.speaker = replace(Speaker(relay.member(name).id, token), **device)
        self.endpoint = relay.voice.talk.endpoint
        self.state: dict = {}
        self.replies: list[EchoReply] = []

    def say(self, *texts: str) -> EchoReply:
        """Says each in turn, and returns the last reply. "Open Family Relay" launches."""
        for text in texts:
            self._keep(dialog.take_turn(self.endpoint, self.speaker, text, self.state))
        return self.replies[-1]

    def send(self, request: dict) -> EchoReply:
        """Sends a request as it is, such as {"type": "SessionEndedRequest", "reason": "ERROR"}."""
        return self._keep(dialog.send(self.endpoint, self.speaker, request, self.state))

    def intent(self, name: str, confirmation: str = "NONE", **slots: str) -> EchoReply:
        """Sends an intent with no matching, as Alexa might after mishearing."""
        unfilled = dict.fromkeys(dialog_slots(self.speaker.locale).get(name, ()))
        return self.send(intent_request(name, unfilled | slots, confirmation))

    def hang_up(self) -> None:
        """Drops the session without a word to the skill."""
        self.state = {}

    def converse(self, transcript: str) -> list[EchoReply]:
        """Plays a transcript. After each sentence come any number of expectations:

        > ask Sam to bring the package in     what is said
        < ask Sam … Is that right?            in the answer, in that order ("…" or "..." skips)
        ! sent                                nowhere in the answer
        = get_household, create_handoff       exactly the tools called ("=" alone is none)
        """
        first = len(self.replies)
        for line in filter(None, map(str.strip, transcript.splitlines())):
            mark, words = line[0], line[1:].strip()
            if mark == ">":
                self.say(words)
                continue
            reply = self.replies[-1]
            heard = f"\nExpected: {line}\n   Heard: {reply.speech}\n   Tools: {reply.tools}"
            if mark == "<":
                assert holds(reply.speech, words), heard
            elif mark == "!":
                assert not holds(reply.speech, words), heard
            elif mark == "=":
                assert reply.tools == words.replace(",", " ").split(), heard
            else:
                raise ValueError(f"A transcript's line begins with >, <, ! or =, unlike: {line}")
        return self.replies[first:]

    def _keep(self, reply: EchoReply) -> EchoReply:
        assert reply.fault is None, reply.fault
        self.state = reply.state
        self.replies.append(reply)
        return reply


def converse(relay, name: str, transcript: str, **device) -> list[EchoReply]:
    """A new session as that member. See `Echo.converse`."""
    return Echo(relay, name, **device).converse(transcript)


def holds(speech: str, expected: str) -> bool:
    pieces = (re.escape(piece.strip()) for piece in re.split(r"…|\.\.\.", expected))
    return re.search(".*".join(pieces), speech, re.IGNORECASE) is not None


def directives(reply: EchoReply, kind: str) -> list[dict]:
    return [
        each for each in reply.response["response"].get("directives", []) if each["type"] == kind
    ]
