"""The words for what is wrong with a hand record, and where."""

from application.records.reader import Place
from domain.errors import Problem
from domain.notation import excerpt
from domain.record import Record
from domain.seats import SEATS
from web.formats import sentences
from web.i18n import N_, Language, gettext, translate
from web.wording import explain
from web.wording.hands import PHASES, SUITS

PROBLEMS = {
    # The file.
    "bad_json": N_("This is not valid JSON: see line %(line)s, column %(column)s, at “%(text)s”."),
    "json_cut_short": N_("The JSON ends too soon: a closing bracket or quotation mark is missing."),
    "bad_encoding": N_("Some bytes are not text in the file's encoding. Save the file as UTF-8."),
    "record_too_long": N_("The record is longer than %(longest)s characters."),
    "nested_too_deep": N_("The record is nested more than %(deepest)s levels deep."),
    "number_too_long": N_("A number has too many digits."),
    "not_one_record": N_("The text must hold one record, and holds %(count)s."),
    # The keys.
    "not_an_object": N_("A record must be a JSON object, not %(text)s."),
    "missing_key": N_("The key “%(key)s” is missing."),
    "bad_key": N_("One of the record's keys is not text."),
    "mistyped_game": N_("“game” must be a game's id in quotation marks, not %(text)s."),
    "mistyped_first": N_("“first” must be the number 0, 1, 2 or 3, not %(text)s."),
    "mistyped_hands": N_("“hands” must be a list of four strings of cards, not %(text)s."),
    "mistyped_kitty": N_("“kitty” must be one string of cards, not %(text)s."),
    "mistyped_actions": N_("“actions” must be a list of at most 2,000 strings, not %(text)s."),
    "mistyped_rules": N_("“rules” must be an object of house rules, not %(text)s."),
    "mistyped_players": N_("“players” must be a list of four names, not %(text)s."),
    "mistyped_played_at": N_("“played_at” must be a time in quotation marks, not %(text)s."),
    "mistyped_id": N_("“id” must be a string of 1 to 200 printable characters, not %(text)s."),
    "mistyped_rated": N_("“rated” must be true or false, not %(text)s."),
    "unknown_game": N_("There is no game “%(game)s”. The games are %(known)s."),
    "unknown_rule": N_("%(game)s has no house rule “%(rule)s”. Its rules are %(known)s."),
    "bad_rule": N_("A house rule is out of range: %(detail)s."),
    "bad_rule_value": N_("The house rule %(rule)s cannot be %(text)s. It takes %(allowed)s."),
    "bad_time": N_(
        "“%(text)s” is not a time. Write the year first, as in 2027-01-09T14:05:00+08:00."
    ),
    "bad_name": N_(
        "“%(text)s” cannot be a name. A name has 1 to %(longest)s characters and no control codes."
    ),
    # The deal.
    "unknown_card": N_("“%(text)s” is not a card. Write cards like SA, HT, D5, LJ and BJ."),
    "deal_differs": N_("The deal has %(surplus)s and lacks %(missing)s."),
    "deal_has_surplus": N_("The deal has too many cards: %(surplus)s."),
    "deal_lacks": N_("The deal lacks %(missing)s."),
    "wrong_hand_size": N_("Seat %(seat)s is dealt %(given)s cards, not %(needed)s."),
    # An action.
    "no_seat_and_verb": N_("An action is a seat and a verb, such as “0 pass”."),
    "unknown_seat": N_("“%(text)s” is not a seat. The seats are 0, 1, 2 and 3."),
    "unknown_verb": N_(
        "“%(text)s” is not a verb. The verbs are bid, pass, bury, trump, play and escape."
    ),
    "wrong_arguments": N_(
        "Something is missing or left over after “%(verb)s”. "
        "The forms are: bid N, pass, bury CARDS, trump SUIT, play CARDS, escape."
    ),
    "bid_not_integer": N_("The bid “%(text)s” is not a whole number."),
    "unknown_suit": N_("“%(text)s” is not a suit. The suits are S, H, C and D."),
    "unknown_kind": N_("“%(text)s” is not a kind of play. The kinds are %(known)s."),
    "kind_not_in_game": N_("In this game a play names no kind with “as”."),
    # What `import` asks for besides.
    "no_players": N_("The key “players” is missing, and importing needs the four names."),
    "player_in_two_seats": N_(
        "%(name)s is in two seats. If they are two people, write the second as %(name)s#2."
    ),
    "hand_unfinished": N_("The hand is not finished: seat %(turn)s is to act."),
}


NO_RECORDS = N_("The file holds no records.")


def names_in(record: Record, language: Language) -> list[str]:
    """The players' names, safe to print, or else the seats'."""
    if record.players:
        return list(map(excerpt, record.players))
    return [translate(language, N_("Seat %(seat)s"), seat=seat) for seat in SEATS]


def explain_at(problem: Problem, place: Place, language: Language) -> str:
    """Names the record and its line, then the action if one is at fault, then the cause."""
    text = N_("record %(number)s, line %(line)s")
    where = translate(language, text, number=place.number, line=place.line)
    return _join(language, where, explain_in_record(problem, language))


def explain_in_record(problem: Problem, language: Language) -> str:
    parameters = problem.parameters
    cause = sentences([explain(problem, language), *_particulars(problem, language)], language)
    if "action" not in parameters:
        return cause
    return _join(
        language, translate(language, N_("action %(action)s, “%(written)s”"), **parameters), cause
    )


def _particulars(problem: Problem, language: Language) -> list[str]:
    """What a player at the table can see, and the reader of a record has to be told."""
    given = problem.parameters
    if problem.code == "not_your_turn":
        return [translate(language, N_("Seat %(turn)s is to act."), **given)]
    if problem.code == "wrong_phase":
        phase = gettext(language, PHASES[str(given["phase"])])
        return [translate(language, N_("The stage is: %(phase)s."), phase=phase)]
    if problem.code == "must_follow_suit":
        suit = gettext(language, SUITS.get(str(given["suit"]), N_("Trumps")))
        return [translate(language, N_("%(suit)s were led."), suit=suit)]
    return [gettext(language, N_("Nothing after this was read."))] if "last" in given else []


def _join(language: Language, place: str, cause: str) -> str:
    return translate(language, N_("%(place)s: %(cause)s"), place=place, cause=cause)
