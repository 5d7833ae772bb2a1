"""The days of the week and the months, as regular expressions over plain words."""

FULL_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
# "Sat" and "sun" are ordinary words too, so they count only before a time.
_SAT_OR_SUN = r"(?<!the )(?:sat|sun)(?= (?:at |from |by |\d|morning|afternoon|evening|night))"
WEEKDAY = f"(?:{FULL_WEEKDAY}|mon|tues?|weds?|thurs?|thu|fri|{_SAT_OR_SUN})"
MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|march|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
PART_OF_DAY = "(?=(?:morning|afternoon|evening|night|lunchtime)s? )"


def weekday_of(word: str) -> int:
    """Return the number of a weekday, where Monday is 0."""
    return ("mon", "tue", "wed", "thu", "fri", "sat", "sun").index(word[:3])
