"""Guidance for someone who may need help now. It never claims that help is coming."""

_NUMBERS = {"US": "911", "CA": "911", "GB": "999", "AU": "000", "NZ": "111"}
_ELSEWHERE = "112"

NEED_HELP_NOW = "Do you need help now?"
NOT_NEEDED = "All right. I haven't recorded that or told anyone."


def guidance(household_number: str | None, locale: str) -> str:
    number = household_number or _NUMBERS.get(locale.rpartition("-")[2], _ELSEWHERE)
    return (
        "Family Relay cannot call emergency services. "
        f"Dial {number} on a phone now, or say, Alexa, call for help."
    )
