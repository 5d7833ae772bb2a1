"""Sentences known by their key words, in any order.

The `gist` slot is the whole sentence: the names, the time and the first "the something" in it
say who and what is meant.
"""

from mcp_bridge.language.meaning import Kind
from mcp_bridge.language.rules.rule import Rule, dated, measured

_SAID_DONE = "says|said|saying|claims|claimed|reckons|reported|marked|ticked|shows|showing|supposedly|report|claim"
_UNTRUE = "not (true|right|correct|so)|wrong|untrue|a lie|lying|lied|fibbing|rubbish|nonsense|disagree"
_ASKED_ME = "(asked|asking|wants|wanted|invited|needs|needed|sent) me|<who> 's (<request>|_ <request>)|(request|invit~) from"
_COVER = """cover|covering|coverage|take [it|that] over|someone else|replacement|substitute|stand in|step in
    |fill in|swap|off my (hands|plate)|in my place|instead of me|take my (place|turn|slot|shift)|reassign~"""
_CLASH = "double booked|clash|conflict|come up|came up|no good for me|not [going to] work for me|no way i can"
_NO_MORE = """never mind|forget|cancel|scrap|scratch|call [it] off|no longer (need|needs|needed|want)|no need
    |(do|does) not (need|have to|worry|bother)|not needed|changed my mind|withdraw~|take [it] back|stand down"""
_SHOW = "what|which|who|how|when|where|<asks>|am|any|anything|tell|show|give|read|list|name|run|go|get|bring|i (want|need|would like)|hear|pull|catch"

# These change what the rest of a sentence means, so they come before the shapes.
DECIDING = (
    Rule(
        Kind.DISPUTE,
        f"""<stated> (&({_SAID_DONE}) &(<done>|<did>|in) &(but * (not|never|still|no|nothing|nobody)|{_UNTRUE}|and * (not|never))
            |&({_UNTRUE}) &(not|never|still|report|<done>) &(the _ (<is>|did|never)|@|done)
            |&(reject|challenge|question|contest|object to|do not (accept|believe|agree with)) &(report|claim)
            |&(not (think|believe)) &(@) &(<did>|<done>)|&(dispute|disputing|disputed) !(* not (want to|dispute|disputing))
            |&(raise|report|flag|log) &(problem|issue|complaint) &(with|about) &(the)) !(* <cannot>) {{gist}}""",
    ),
    Rule(
        Kind.WITHDRAW,
        f"""<stated> !(* not (want to|withdraw|cancel)) (&({_NO_MORE}) &(request|ask~|invit~|handoff|hand off|cover|favo~|help with)
            |&({_NO_MORE}|actually|turns out) &(i (will|can|am)|i have got) &(myself|after all|got it)|&(@) &(off the hook|stand down)
            |&(i (will|can|am going to) (<do>|manage)) &(myself|after all)) !(* (i will not|i can not|plan|late)) {{gist}}""",
    ),
    Rule(
        Kind.DECLINE,
        f"""<stated> (&({_ASKED_ME}) &(<cannot>|no|not (able|free|going|doing|taking|want)|will not|rather not|busy|pass|down)
            |&(a no|say no|saying no|answer no|answer is no|no can do|not me|declin~) &(@|the|from me|this time|request|one)
                !(* (not|never) (declin~|say|want to (decline|say)))
            |&(not|no) &((take|taking|do|doing|accept|accepting) (that|this|the) [_] (one|job|request|on $))) {{gist}}""",
    ),
    Rule(
        Kind.ACKNOWLEDGE,
        """<stated> !(* (not|never|but)) (&((thanks|thank you|thank|cheers|well done) [to] @) &(<did>|<done>|<doing>|arrived|here|received)
            |&(confirm|confirming|verify|vouch|i agree|i (can see|saw|have seen|checked)|happy that|that is right|it is true)
                &(@ [has|'s] (<did>|<done>)|<is> [been|all|indeed|definitely] (<done>|<did>|in|here)|arrived)
            |&(acknowledg~)|(sign off|close out|close off|close) &(the|@) !(* (plan|message|draft|door~|app|skill|garage))) {gist}""",
    ),
    Rule(
        Kind.COVER,
        f"""<stated> !(remind|add|(ask|get) @ to cover the (_ with|plants|pool|car)) !(* (do not|no) (need|want))
            (&({_COVER}) &(i|me|my|we|@|someone|find|need~) &(the|<day>|@|me|<do>|run|shift|cover) !(* (i (will|can|am happy to)|insurance) cover)
            |&({_CLASH}) &(the|<day>|@)) {{gist}}""",
    ),
)

LAST = (
    Rule(
        Kind.LATE,
        """<stated> !(* (not|never|was|were|if|yesterday)) &(late|later than|behind|delay~|held up|overr~|stuck|slipp~ by)
            {gist}""",
        measured,
    ),
    Rule(
        Kind.TAKES,
        """<stated> !(* (not (take|going|need)|never)) &(take|takes|taking|last|lasts|longer|allow|long|duration|length)
            &(the|my|pickup|it) {gist}""",
        measured,
    ),
    Rule(
        Kind.UNDO_PLAN,
        """<stated> !(* (not|never)) (&(undo|revert|reverse|restore|roll back|rollback|back|reset|as it was)
            &(plan|replan|schedule|changes|reshuffle|last change|arrangement~)|&((change|put|switch) (it|them|that|things) [all] back $)) {gist}""",
    ),
    Rule(
        Kind.ASK,
        """<stated> !(* (not|never|asked|was going|were going|said|told)) 
            &(ask~|request|favo~|need|want|like|get|hop~|arrange|line up|reach out|appreciate|word with|see if|check|if|send|have|contact|in touch)
            * {to: @} [*] (to|<can>|<willing>|about|up for|with|for|'s up for|(he|she|they) <willing>|<can> (he|she|they)) {task: (<do>|<doing>) _ *}
        |i (need|want|would like|could use) [some] (help|a hand|a favo~) from {to: @} [with|to] {task}
        |{to: @} to {task: <do> _ *}|(put|stick) {to: @} on {task}|send {to: @} {task: (to|for|out) *}
        |(i|we) (need|could use|could do with) {everyone: [some] (help|a hand)} (with|to) {task}""",
    ),
    Rule(
        Kind.TELL,
        """<stated> !(* (do not|never|no need|not to) (tell|let|send|message|want))
            &(tell~|know|knows|message|note|word|send|contact|pass|say|hello|update|fill|inform|share|hear)
            (* {to: @} * {text: (i (am|have|had|feel|slept|will|got)|how i|all is|everything is|thanks|thank you) *}
            |* {text: (i am|how i am|hello|hi|my love|my check in) *} (to|with) {to: @} [today]
            |* (message|note|word) * {to: @} (saying|that|to say) {text})""",
    ),
    Rule(
        Kind.CHECK_IN,
        """<stated> !(* (not|never) (check~|want)) {text: * (check in|checking in|check me in|checked in) !(on|with|at|for (a|my|the)) *}
        |<stated> !(* (not|never|tell|ask|need|want|@ *  i am)) {text: * (i am|i feel|feeling|i am feeling|doing) [(<so>)+] <mood> [(and|but|today|this|thanks|thank|now|here|so|at the moment) *]}
        |{text: <mood> [and _] (today|this morning|tonight|here|thanks|thank you) *}""",
    ),
    Rule(
        Kind.COVER,
        """<stated> (&(get out of|drop out|pull out|back out|hand (off|over|on)|not [going to] (make|manage)) &(the|<day>)
            |&(<cannot>) &(<do>|make|manage|attend) &(the|@|<day>) !(* (say|confirm|tell|see|find|remember|believe|wait))) {gist}""",
    ),
    Rule(
        Kind.CANCEL_TASK,
        """<stated> (&(not (doing|happening|going ahead|on|needed))|!(* not) &(cancelled|called off|forget|scrapped|scrub))
            &(the) !(* (i am|i was|i forgot|forget to)) {gist}""",
        dated,
    ),
    Rule(
        Kind.SUMMARY,
        f"""&(summar~|recap|in review|round up|roundup|digest) {{gist}}
        |({_SHOW}) &(week|weekly|lately|recently|(last|past) (few|#) days) &(been|was|went|gone|did|past|last|weekly|so far|overview|rundown|report) {{gist}}""",
    ),
    Rule(
        Kind.CONTACTS,
        f"""({_SHOW}) (&(contacts|contact list|my people|address book)
            |&(who|which (people|family|relatives)|people) &(message~|contact|notif~|tell|in touch|reach|send|updates|hear from)) {{gist}}""",
    ),
    Rule(
        Kind.STATUS,
        f"""({_SHOW}) (&(my [_] status|@ 's [_] (status|latest|mood)|check~ in|(my|@ 's) (last|latest) update)
            |&(i|@) &(feeling|felt|doing today|keeping|getting on)|&(news|word|heard|update|latest) &(@) &(today|morning)) {{gist}}""",
    ),
    Rule(
        Kind.PROGRESS,
        f"""({_SHOW}) (&(@|someone|my (request|handoff)|the _ (request|handoff))
            &(accept~|agree~|repl~|answer~|respon~|said|say|seen|heard|hear|back|waiting|open|yet|take|taken|picked|asked|status|news|word|update)
            |&(takers|been asked|any luck|progress)) {{gist}}""",
    ),
    Rule(
        Kind.WAITING,
        f"({_SHOW}) &(request~|handoff~|hand off~|invitation~|asked (me|of me|to)|waiting|pending|outstanding|approv~) {{gist}}",
    ),
    Rule(Kind.MEMBERS, f"({_SHOW}) &(who|everyone|members|people|names) &(household|family|circle|group) !(* <day>) {{gist}}"),
    Rule(
        Kind.AGENDA,
        f"""({_SHOW}) (&(tasks|jobs|chores|errands|household|board|rota|agenda|schedule|calendar|diary|to do|needs doing|meetings|appointments|events)
            |&(today|tomorrow|tonight|<weekday>|week|weekend|afternoon|the day|my day)
            &(got on|on for|on $|on <day>|on this|doing|happening|going on|plan~|rundown|run down|look~|busy|up to|coming up|in store|lined up|overview)) {{gist}}""",
    ),
)
