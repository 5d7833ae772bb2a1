"""Hides dates and times inside a noun: "12 May Street", "the Sunday paper", "the 3:15 train"."""

from dataclasses import replace

from mcp_bridge.language.patterns import Pattern
from mcp_bridge.language.phrase import Phrase

_WORDS = {
    "month": """january|february|march|april|may|june|july|august|september|october|november
        |december""",
    "number": "0~|1~|2~|3~|4~|5~|6~|7~|8~|9~",
    # Any word that is no part of a time, and does not begin the next part of the sentence.
    "noun": """!(<day>|<month>|<number>|<can>|<is>|<it>|@|'s|am|pm|oclock|night|noon|midday|midnight
        |lunchtime|half|quarter|minutes|hour|ish|sharp|next|last|every|each|until|through|onward~
        |after|before|around|about|between|by|at|on|in|to|from|for|of|with|as|and|or|but|so|then
        |if|when|because|instead|too|again|the|a|an|my|i|we|you|he|she|they|not|early|late
        |<list>) _""",
    "street": """street|st|road|rd|avenue|ave|lane|terrace|crescent|gardens|square|boulevard|grove
        |mews|(close|drive|way|court|place|hill|park|row) !(<the>|<it>|@|home|up|back|over)""",
    "whose": "the|a|my|her|his|our|their|@ 's",
}
_NEVER_A_TIME = Pattern(
    """{name: # (<month>|<noun>|@) [<noun>]} <street>
    |{name: <weekday>} <street>
    |{name: tgi friday~|ruby tuesday~|usa today}|(to|from|the) {name: 7 11} !(pm|am)
    |at {name: 30|40|50|60|90} $
    |{name: 1/2|1/3|1/4|2/3|3/4|3/8|5/8} ([a|of a|of] (pint~|pound~|lb|kilo~|inch|cup~|litre~
        |liter~|gallon~|dozen|tablet~))
    |(buy|get|take|bring|give @|look at) [about|around|roughly] {name: [[a] quarter of] # [to #]}
        <noun>
    |(room|flat|ward|gate|number|apartment|platform) {name: # [#]} !(pm|am|oclock)
    |(oven|heating|thermostat|grill) (at|to|on) {name: # !(pm|am|oclock|#) =(degrees|$)}""",
    _WORDS,
)
_NAMED_AFTER_A_DATE = Pattern(
    """<whose> {name: <month> <number>|# <month>|~th of <month>} <noun>
    |(to|at|outside|opposite) {name: # <month>} <noun>
    |a {name: <number> of <month>} <noun>
    |(black|good|ash|shrove|easter|palm|cyber) {name: <weekday>} <noun>""",
    _WORDS,
)
_NAMED_AFTER_A_DAY_OR_TIME = Pattern(
    """(<whose>|to|from|at) {name: <weekday> [morning|afternoon|evening|night]} <noun>
    |<whose> {name: <number> (oclock|am|pm)|!(#|~th) <number>} <noun>""",
    _WORDS,
)
_HIDDEN = "name"


def hide_addresses(words: Phrase) -> Phrase:
    """Return the words with addresses, amounts and the like hidden from the reader of times."""
    return _hide(_NEVER_A_TIME, words)


def hide_dates_in_nouns(words: Phrase) -> Phrase:
    """Also hide the date of "the March 15 invoice", which is not when a new task is due."""
    return _hide(_NAMED_AFTER_A_DATE, hide_addresses(words))


def hide_days_and_clocks_in_nouns(words: Phrase) -> Phrase:
    return _hide(_NAMED_AFTER_A_DAY_OR_TIME, words)


def _hide(pattern: Pattern, words: Phrase) -> Phrase:
    """Replace the plain words in the slots. What was said is kept, so a title stays whole."""
    hidden = pattern.positions_of_slots(words)
    return Phrase(
        tuple(
            replace(token, word=_HIDDEN) if index in hidden and token.word != "@" else token
            for index, token in enumerate(words.tokens)
        )
    )
