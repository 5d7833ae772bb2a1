"""The verbs of household work, in every tense."""

_REGULAR = """pick drop collect fetch deliver walk wash clean tidy hoover vacuum mow water cook bake
    iron empty load unload fold sweep dust mop scrub change fix repair post mail return call phone
    visit help move carry sort finish complete handle lock unlock close open pack unpack prepare
    refill renew book order check charge defrost recycle weed rake shovel clear shop grab pop run
    bathe dress shower escort accompany watch babysit mind look stay wait sign file fill hand
    arrange organise organize replace wheel haul serve wrap attend cover stop swing nip top"""
_IRREGULAR = """bring:brought take:took:taken get:got:gotten do:did:done put:put buy:bought feed:fed
    make:made give:gave:given drive:drove:driven ring:rang:rung pay:paid send:sent go:went:gone
    see:saw:seen meet:met sweep:swept hang:hung cut:cut run:ran leave:left sit:sat set:set let:let
    throw:threw:thrown deal:dealt write:wrote:written mow:mowed:mown babysit:babysat"""
_DOUBLED = "drop mop scrub shop grab pop run get put cut sit set let stop nip top wrap babysit"


def _stem(verb: str) -> str:
    if verb in _DOUBLED.split():
        return verb + verb[-1]
    return verb[:-1] if verb.endswith("e") and verb != "see" else verb


def _past(verb: str) -> str:
    return f"{verb[:-1]}ied" if verb[-1] == "y" and verb[-2] not in "ae" else f"{_stem(verb)}ed"


_PASTS = {verb: [_past(verb)] for verb in _REGULAR.split()} | {
    verb: pasts for verb, *pasts in (entry.split(":") for entry in _IRREGULAR.split())
}

BASE = tuple(_PASTS)
PAST = {past: verb for verb, pasts in _PASTS.items() for past in pasts}
GERUND = {f"{_stem(verb)}ing": verb for verb in BASE}

# What <do>, <did> and <doing> stand for in a pattern.
TENSES = {
    "do": "|".join(BASE),
    "did": "|".join(past for past, verb in PAST.items() if verb != "go") + "|gone out",
    "doing": "|".join(GERUND),
}


def base_form(word: str) -> str:
    return PAST.get(word) or GERUND.get(word) or word
