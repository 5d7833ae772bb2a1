"""The list for the fridge. Each sentence names what it must be understood as, and is tested."""

from mcp_bridge.language.meaning import Kind

SAYINGS: dict[str, dict[str, Kind]] = {
    "Say how you are": {
        "Check in for me, feeling good today": Kind.CHECK_IN,
        "Tell {name} I'm all right": Kind.TELL,
        "I'm away until Tuesday": Kind.AWAY,
        "What have you told them about me?": Kind.TOLD,
    },
    "Find out": {
        "Who's coming today?": Kind.VISITS,
        "What's on tomorrow?": Kind.AGENDA,
        "What's waiting for me?": Kind.WAITING,
        "What's not covered this week?": Kind.UNCOVERED,
    },
    "Ask for a hand": {
        "Ask {name} to bring the package in": Kind.ASK,
        "Can someone get some milk?": Kind.ASK,
        "I can't do the clinic on Thursday": Kind.COVER,
        "I can do the gutters but not until four": Kind.OFFER,
        "Has {name} seen it?": Kind.PROGRESS,
    },
    "When plans change": {
        "I'm 25 minutes late": Kind.LATE,
        "The clinic's moved to two": Kind.MOVE,
        "Skip the school run next Friday": Kind.SKIP,
        "Never mind, I'll make it after all": Kind.WITHDRAW,
    },
    "When it's done": {
        "I brought the package in": Kind.DONE,
        "Acknowledge the package": Kind.ACKNOWLEDGE,
    },
    "At any time": {
        "Say that again": Kind.REPEAT,
        "Cancel": Kind.CANCEL,
    },
}


def addressed_to(name: str) -> dict[str, dict[str, Kind]]:
    return {
        topic: {sentence.format(name=name): kind for sentence, kind in sentences.items()}
        for topic, sentences in SAYINGS.items()
    }
