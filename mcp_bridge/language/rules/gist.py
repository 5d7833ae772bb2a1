"""Sentences known by their key words, in any order.

The `gist` slot is the whole sentence: the names, the time and the first "the something" in it
say who and what is meant.
"""

from mcp_bridge.language.meaning import Kind
from mcp_bridge.language.rules.rule import Rule, dated, measured

_SAID_DONE = "says|said|saying|claims|claimed|reckons|reported|marked|ticked|shows|showing|supposedly|report|claim"
_UNTRUE = "not (true|right|correct|so)|wrong|untrue|false|a lie|is lying|lied|fibbing|rubbish|nonsense|disagree"
_ASKED_ME = "@ [has|is|'s] (asked|asking|wants|wanted|invited|needs|needed|sent) me|<who> 's (<request>|_ <request>)|(request|invit~) from"
_COVER = """cover|needs covering|coverage|take [it|that] over|someone else|replacement|substitute|stand in|step in
    |fill in (for|on)|swap (with|out of|shifts|days|my)|off my (hands|plate)|in my place|instead of me|take my (place|turn|slot|shift)|reassign~|offload|bail (on|out)|find someone for|take * (from|off) me|(do|take) my [_] (run|trip|shift|slot|turn)"""
_IN_MY_PLACE = """someone else|off my (hands|plate)|in my place|instead of me|(from|off) me|cover for me
    |take [it|that] over|my [_] (place|turn|slot|shift|run|trip)"""
_CLASH = "double booked|clash|conflict|come up|came up|no good for me|not [going to] work for me|no way (i can|of)|not possible for me"
_NO_MORE = """never mind|forget|cancel|scrap|scratch|call [it] off|no longer (need|needs|needed|want)|no need
    |(do|does) not (need * (any more|now|after all)|have to|worry|bother)|not needed|changed my mind|withdraw~|take [it] back|stand down|unsend|abort|get rid of|stop (the|my|that)|remove|delete|drop (the|my|that)"""
_SHOW = "heard|update|talk|walk me|look|let me|status|news|what|which|who|how|when|where|<asks>|am|any|anything|tell|show|give|read|list|name|run|go|get|bring|i (want|need|would like)|hear|pull|catch"

# These change what the rest of a sentence means, so they come before the shapes.
DECIDING = (
    Rule(
        Kind.DISPUTE,
        f"""<stated> !(<titling>) !(i (never|did not|have not|am not)|do not|never) (&({_SAID_DONE}) &(<done>|<did>|in|so|what @|despite) !(* (she|he) (<cannot>|will not|is not (free|able|coming))) &(not|never|still|nothing|nobody|{_UNTRUE})
            |&({_UNTRUE}) &(not|never|still|report|<done>) &(the _ (<is>|did|never)|@|done)
            |&(reject|challenge|question|contest|push back|false|wrong|untrue|object to|do not (accept|believe|agree with)) &(report|claim)
            |&(not (think|believe)) &(@) &(<did>|<done>)|&(dispute|disputing|disputed) !(* not (want to|dispute|disputing))
            |&(still (<did>|full|there|outside|dirty|on|in|out|sitting|not)|only did|nobody <did>|actually|even though|despite|back to @)
                &(@ (did|has) not|@ never|nobody <did>|(is|was|were|are|did|has|have|as) not [actually|been|get] (<did>|<done>))
            |&(raise|report|flag|log) &(problem|issue|complaint) &(with|about) &(the)) !(* <cannot> !(find|see)) <gist>""",
    ),
    Rule(
        Kind.WITHDRAW,
        f"""<stated> !(<titling>) !(* not (want to|withdraw|cancel)) (&({_NO_MORE}) &(request|ask~|invit~|handoff|hand off|cover|favo~|help with|need someone|need @|cancel @)
            |&({_NO_MORE}|actually|turns out) &(i (will|can|am)|i have got) &(myself|after all|got it)|&(@) &(off the hook|stand down)|(let|call) @ off|do not ask @ * any more|i will keep (the|it|my)
            |&(i (will|can|am going to) (<do>|manage)) &(myself|after all)) !(* (i will not|i can not|plan|late)) <gist>""",
    ),
    Rule(
        Kind.DECLINE,
        f"""<stated> !(<titling>) (&({_ASKED_ME}) &(<cannot>|no|not (able|free|going|doing|taking|want)|will not|rather not|busy|pass|down|a miss|knock back|back out|not up for)
            |&(a no|say no|saying no|answer no|answer is no|no can do|not me|declin~) &(@|the|from me|this time|request|one)
                !(* (not|never) (declin~|say|want to (decline|say)))
            |&(not up for|back out|not (able|going) to|do not want|will not|<cannot>) &((that|this|the|the _) request)
            |&(turn (@|it|that|her|him|them) down|tell (her|him|them) no|decline $|(reply|respond|answer|say) * i <cannot>) !(* (not|never) (declin~|turn))
            |(no|nope|no thanks|sorry @) [i] (<cannot>|will not) <do>|i (will not|do not want to|would rather not|refuse to) (do|take|cover) (the|@|that|it)
            |&(not|no) &((take|taking|do|doing|accept|accepting) (that|this|the) [_] (one|job|request|on $))) <gist>""",
    ),
    Rule(
        Kind.ACKNOWLEDGE,
        """<stated> !(<titling>) !(* (not|never|but)) (&((thanks|thank you|thank|cheers|well done) [to] @|@ * (thumbs up|(great|good|lovely|nice) job)|@ (is|'s|was) right) &(<did>|<done>|<doing>|arrived|here|received|the)
            |(ok|accept|confirm|agree with) (@ 's|the) report|&(confirm~) &(completion|receipt|report)|&(i (got|have|received|found)) &(the _ @ <did>)
            |&(confirm~|verif~|vouch|noted|satisfied|accept that|i agree|i (can see|saw|have seen !(to)|[have] checked)|happy that|that is right|it is true)
                &(@ [has|'s] (<did>|<done>)|<is> [been|all|indeed|definitely] (<done>|<did>|in|here|out)|arrived)
            |&(acknowledg~)|(sign off|close out|close off|close) &(the|@) !(* (plan|message|draft|door~|app|skill|garage))) <gist>""",
    ),
    Rule(
        Kind.COVER,
        f"""<stated> !(remind|add) (!(<titling>)|&({_IN_MY_PLACE})) !(* (do not|no) (need|want))
            (&({_COVER}) &(i|me|my|we|@|someone|find|need~) !(you|* swap _ for _) &(the|<day>|@|for me|my _ _|run|shift|slot|turn|(need|find|get) cover|cover (me|my|for|it|that)) !(* (i (will|can|am happy to)|insurance) cover)
            |&({_CLASH}) &(the|<day>|@)|&((pass|move|hand) (the|my) * (on|over) to (@|someone))|&(someone * <do> * for me <day>)) <gist>""",
    ),
)

PASSING_ON = (
    Rule(
        Kind.TELL,
        """<stated> !(* (do not|never|no need|not to) [to] (tell|let|send|message|want|pass|share))
            &(tell~|told|know|knows|message|note|word|send|contact|pass|say|hello|update|fill|inform|share|hear|loop|ping|posted)
            ([* !(from @) _] {to: @} * {text: (i (am|have|had|feel|slept|will|got)|how i|all is|everything is|thanks|thank you) *}
            |* {text: (i am|how i am|hello|hi|my love|my check in) *} [(pass|send|share) (that|it) [on]] (to|with) {to: @} [today]
            |* (message|note|word) * {to: @} (saying|that|to say) {text})
        |give {to: <people>} {text: my (love|regards|best) *}""",
    ),
)

LAST = (
    Rule(
        Kind.LATE,
        """i (will|can) not (get away|leave|be there|get there) (for|until) {rest}
        |<stated> !(* (not|never|was|were|if|yesterday)) &(late|later than|behind|delay~|held up|overr~|stuck|slipp~ by|traffic)
            <gist>""",
        measured,
    ),
    Rule(
        Kind.TAKES,
        """<stated> !(* (not (take|going|need)|never)) &(take|takes|taking|last|lasts|longer|allow|long|duration|length|figure|run~|need~|more like)
            &(the|my|pickup|it) <gist>""",
        measured,
    ),
    Rule(
        Kind.UNDO_PLAN,
        """<stated> !(* (not|never)) (&((how|way|as) (it|things|they) (was|were)) &(back|reset|return)|&(undo|revert|reverse|restore|roll back|rollback|back|reset|unwind|return|forget|prefer~|ditch|bin|as it was)
            &(plan|replan|schedule|changes|reshuffle|last change|arrangement~)|&((change|put|switch) (it|them|that|things) [all] back $)) <gist>""",
    ),
    Rule(
        Kind.ASK,
        """<stated> !(* (not|never|asked|(was|were|is|'s) going|said|told)) 
            &(ask~|request|favo~|need|want|like|get|hop~|arrange|line up|reach out|appreciate|word with|see if|check|if|send|have|contact|in touch)
            * {to: @} [*] (to|<can>|<willing>|about|up for|with|for|'s up for|(he|she|they) <willing>|<can> (he|she|they)) {task: (<do>|<doing>) _ *}
        |i (need|want|would like|could use) [some] (help|a hand|a favo~) from {to: @} [with|to] {task}
        |{to: @} to {task: <do> _ *}|(put|stick) {to: @} on {task}|send {to: @} {task: (to|for|out) *}
        |<stated> !(* (not|never|asked|was|were|said|says|told|i am <doing>|i will|is <doing>|'s <doing>|will <do>|has to
                |@ (likes|loves|used|wants|went|forgot|tried|had|promised|offered|agreed|seems|(is|'s) going|is about))) [*] !(<do> @|<doing> @) [_]
            {to: @} [*] (to|into|about|<can> [he|she]|be able to) {task: (<do>|<doing>) _ *}
        |(let|(task|job|one) for|(how|what) about) {to: @} {task: (<do>|does|<doing>) _ *}
        |<stated> !(* (not|never|no)) [*] {everyone: someone} [free|around|able|will have|has] to {task: <do> _ *}
        |(i|we) (need|could use|could do with) {everyone: ([some] help|a hand)} with {task: (the|<doing>) *}""",
    ),
    Rule(
        Kind.CHECK_IN,
        """<stated> !(* (not|never) (check~|want)) {text: * (check in|checking in|check me in|checked in) !(on|with|at|for (a|my|the)) *}
        |<stated> !(* (not|never|tell|ask|need|want|send)) {text: * (i am|i feel|feeling|i am feeling|doing) [(<so>)+] <mood> [(and|but|today|this|thanks|thank|now|here|so|at the moment) *]}
        |{text: <mood> [and _] (today|this morning|tonight|here|thanks|thank you) *}
        |<stated> !(* (@|the)) {text: * (all [is] (<fine>)|feel (<fine>|better)|reporting in|ticking along|(must not|mustn't|can not) (grumble|complain)
            |could not be better|no (problems|complaints|troubles)|never better) *}""",
    ),
    Rule(
        Kind.COVER,
        """<stated> (&(get out of|drop out|pull out|back out|hand (off|over|on)|(not going to|will not) (make|manage)) &(the|<day>)
            |&(<cannot>) &(<do>|make|manage|attend) &(the|@|<day>) !(* (say|confirm|tell|see|find|remember|believe|wait))) <gist>""",
    ),
    Rule(
        Kind.ACKNOWLEDGE,
        "<stated> !(* (not|never|but|says|said)) &(@ [has|'s] <did> (the|it|them|@)|the _ did (come|arrive|get)) <gist>",
    ),
    Rule(
        Kind.DONE,
        """<stated> !(* (not|never|but|nobody|almost|nearly|need~|want~|should|will|<can>|to be|get))
            (&(accomplished|<done>|safely (in|inside|indoors|home)|has had (his|her|its)|(saw|seen) to|went to the|back from <doing>) &(the|@)
            |(that is|report [that]) the _ [_] [<is>] (in|out|up|away|<did>)|i [have] let the _ (in|out)) <gist>""",
    ),
    Rule(
        Kind.ADD_TASK,
        """[_] [a] [new] (task|job|chore|errand|to do) [for me] {task: <do> _ *}|{task} (add|save|note) (it|that) [down|to <list>]
        |(jot|note|write|put) down {task: (<do>|<doing>) _ *}|i (must|need to|have to) remember to {task}|assign {task} to me [{task}]
        |i (need to|have to|have got to|must) {task: (buy|collect|pick up|drop off|fetch|post|ring|phone|wash|clean|mow|water|feed|renew) _ *}""",
    ),
    Rule(
        Kind.MOVE,
        """{task} (needs to|has to|will|is going to) (move|change|be (moved|changed)) to <new>|new time for {task: <the> _ [_]} [is] <new>
        |[let us|we will|i will] do {task: <the> *} <new> instead|set {task: <the> _ [_]} for <new>""",
    ),
    Rule(
        Kind.CANCEL_TASK,
        """<stated> (&(not (doing|happening|going ahead|on|needed))|!(* not) &(cancelled|called off|forget|scrapped|scrub))
            &(the) !(* (i am|i was|i forgot|forget to)) <gist>""",
        dated,
    ),
    Rule(
        Kind.SUMMARY,
        f"""&(summar~|recap|in review|round up|roundup|digest) <gist>
        |=({_SHOW}) &(week|weekly|lately|recently|(last|past) (few|#) days) &(been|was|went|gone|did|past|last|weekly|so far|overview|rundown|report|highlights|from this|look back|check ins|@) <gist>""",
    ),
    Rule(
        Kind.CONTACTS,
        f"""=({_SHOW}) (&(contacts|contact list|my people|address book)
            |&(who|which (people|family|relatives)|people) &(message~|contact|notif~|tell|in touch|reach|send|updates|hear from)) <gist>""",
    ),
    Rule(
        Kind.STATUS,
        f"""=({_SHOW}) (&(my [_] status|@ 's [_] (status|latest|mood)|check~ in|(my|@ 's) (last|latest) update)
            |&(i|@) &(feeling|felt|doing today|keeping|getting on|logged|been in touch|things with|i said)|&(news|word|heard|update|latest) &(@ (today|this|$)) !(* (back|yet|reply))) <gist>""",
    ),
    Rule(
        Kind.PROGRESS,
        f"""=({_SHOW}) (&(@|someone|my (request|handoff)|the _ (request|handoff))
            &(accept~|agree~|repl~|answer~|respon~|said|say|seen|heard|hear|back|waiting|open|yet|take|taken|picked|asked|status|news|word|update)
            |&(takers|been asked|any luck|progress|cover|agreed|story with|going with|it send|update on)) <gist>""",
    ),
    Rule(
        Kind.WAITING,
        f"=({_SHOW}) &(request~|handoff~|hand off~|invitation~|asked (me|of me|to)|waiting|pending|outstanding|approv~|still open|inbox|deal with|my (ok|answer)|up in the air) <gist>",
    ),
    Rule(Kind.MEMBERS, f"=({_SHOW}) &(who|everyone|members|people|names|list) &(household|family|circle|group) !(* <day>) <gist>"),
    Rule(
        Kind.AGENDA,
        f"""=({_SHOW}) (&(tasks|jobs|chores|errands|household|board|rota|agenda|schedule|calendar|diary|to do|needs doing|meetings|appointments|events|my plate|i be doing)
            |&(today|tomorrow|tonight|<weekday>|week|weekend|afternoon|the day|my day)
            &(got on|on for|on $|on <day>|on this|doing|happening|going on|plan~|rundown|run down|look~|busy|up to|coming up|in store|lined up|overview|shaping|through|need to be|have|got)) <gist>""",
    ),
)
