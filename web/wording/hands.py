"""The words for a hand: its refusals, and the names of things.

The tables hold English source texts; pass one to `web.i18n.gettext`.
"""

from domain.cards import BIG_JOKER, LITTLE_JOKER, Card
from web.i18n import N_, Language, gettext, translate

PROBLEMS = {
    "hand_over": N_("The hand has already ended."),
    "already_escaped": N_("This seat has already escaped from the hand."),
    "not_your_turn": N_("It is another player's turn."),
    "wrong_phase": N_("That cannot be done at this stage of the hand."),
    "bid_not_allowed": N_("That bid is not allowed. The choices are %(allowed)s."),
    "must_bid": N_(
        "This seat must bid at least %(least)s: the first speaker may not pass, "
        "and a holder of two jokers must bid 3."
    ),
    "card_not_held": N_("The card %(card)s is not in the hand, or not that many times."),
    "wrong_card_count": N_("The number of cards must be %(needed)s, not %(given)s."),
    "must_follow_suit": N_(
        "A player who holds the suit led must follow it. Jokers and 2s count as trumps."
    ),
    "must_lead": N_("The player who leads may not pass."),
    "not_a_combination": N_("These cards make no combination, or not the kind named."),
    "does_not_beat": N_("These cards do not beat the last play."),
}

GAMES = {"anshan": N_("Anshan San Da Yi"), "bendi": N_("Bendi Dou Dizhu")}
SOLOISTS = {"anshan": N_("Declarer"), "bendi": N_("Landlord")}
OPPONENTS = {"anshan": N_("Defender"), "bendi": N_("Peasant")}

OUTCOMES = {
    "trump_dig_kang": N_("Trump dig with kang"),
    "plain_dig_kang": N_("Plain dig with kang"),
    "trump_dig": N_("Trump dig"),
    "plain_dig": N_("Plain dig"),
    "kang": N_("Kang"),
    "set": N_("Contract set"),
    "shutout": N_("Shutout"),
    "made": N_("Contract made"),
    "landlord_won": N_("Landlord won"),
    "landlord_lost": N_("Peasants won"),
    "escaped": N_("Ended by an escape"),
    "passed_out": N_("Passed out"),
    "abandoned": N_("Stopped by the director"),
}
KINDS = {
    "single": N_("Single"),
    "pair": N_("Pair"),
    "triple": N_("Triple"),
    "triple_pair": N_("Triple with a pair"),
    "pair_run": N_("Run of pairs"),
    "triple_run": N_("Run of triples"),
    "bomb": N_("Bomb"),
    "joker_bomb": N_("Joker bomb"),
}
PHASES = {
    "bidding": N_("Bidding"),
    "burying": N_("Burying"),
    "naming_trump": N_("Naming trumps"),
    "playing": N_("Card play"),
    "finished": N_("Hand over"),
}
SUITS = {"S": N_("Spades"), "H": N_("Hearts"), "C": N_("Clubs"), "D": N_("Diamonds")}
_JOKERS = {LITTLE_JOKER: N_("Little joker"), BIG_JOKER: N_("Big joker")}
_RANKS = {"T": "10", "J": N_("Jack"), "Q": N_("Queen"), "K": N_("King"), "A": N_("Ace")}

TITLES = {
    "农奴": N_("Serf"),
    "乞丐": N_("Beggar"),
    "佃农": N_("Tenant farmer"),
    "流浪汉": N_("Drifter"),
    "包身工": N_("Bonded labourer"),
    "短工": N_("Day labourer"),
    "长工": N_("Farmhand"),
    "贫农": N_("Poor peasant"),
    "中农": N_("Middle peasant"),
    "富农": N_("Rich peasant"),
    "地主": N_("Landlord"),
    "土财主": N_("Village moneybags"),
    "大地主": N_("Great landlord"),
    "大财主": N_("Magnate"),
    "恶霸地主": N_("Tyrant landlord"),
    "恶霸财主": N_("Tyrant magnate"),
    "奴隶主": N_("Slave owner"),
    "大奴隶主": N_("Great slave owner"),
    "地方豪强": N_("Local overlord"),
    "诸侯": N_("Feudal lord"),
}

HOUSE_RULES = {
    "ladder": N_("Bidding ladder"),
    "kitty_points": N_("Buried points"),
    "escape_unit": N_("Escape fine"),
    "stake": N_("Stake"),
    "cap": N_("Most won or lost in a hand"),
    "min_triple_run": N_("Shortest run of triples"),
    "after_escape": N_("After an escape"),
}
# The rules that offer a choice. The others are numbers.
RULE_VALUES: dict[str, dict[str | int | bool, str]] = {
    "ladder": {"50-70": N_("50 to 70"), "60-80": N_("60 to 80")},
    "kitty_points": {
        False: N_("Never counted"),
        True: N_("Added when a defender wins the last trick"),
    },
    "escape_unit": {"base": N_("A multiple of the base score"), "bid": N_("A multiple of the bid")},
    "min_triple_run": {2: N_("Two triples"), 3: N_("Three triples")},
    "after_escape": {"end": N_("The hand ends"), "play_on": N_("A bot plays on")},
}


def card_name(card: Card, language: Language) -> str:
    """As it is spoken: "Queen of Hearts", 红桃Q."""
    if card in _JOKERS:
        return gettext(language, _JOKERS[card])
    suit, rank = gettext(language, SUITS[card[0]]), gettext(language, _RANKS.get(card[1], card[1]))
    return translate(language, N_("%(rank)s of %(suit)s"), rank=rank, suit=suit)


def rule_value(rule: str, value: str | int | bool, language: Language) -> str:
    return gettext(language, RULE_VALUES[rule][value]) if rule in RULE_VALUES else str(value)
