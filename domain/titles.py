"""The twenty titles (积分等级) that a player's points total earns in each game."""

from bisect import bisect_right

LOWEST_TITLE = "农奴"
TITLES_FROM = {
    60: "乞丐",
    160: "佃农",
    320: "流浪汉",
    560: "包身工",
    920: "短工",
    1_400: "长工",
    2_080: "贫农",
    3_200: "中农",
    4_800: "富农",
    7_200: "地主",
    10_800: "土财主",
    16_000: "大地主",
    27_200: "大财主",
    48_000: "恶霸地主",
    80_000: "恶霸财主",
    136_000: "奴隶主",
    240_000: "大奴隶主",
    400_000: "地方豪强",
    1_000_000: "诸侯",
}
_FIGURES = tuple(TITLES_FROM)


def title_for(points: int) -> str:
    reached = bisect_right(_FIGURES, points)
    return TITLES_FROM[_FIGURES[reached - 1]] if reached else LOWEST_TITLE


def next_title(points: int) -> tuple[int, str] | None:
    """The next title up and the figure it starts from."""
    reached = bisect_right(_FIGURES, points)
    if reached == len(_FIGURES):
        return None
    return _FIGURES[reached], TITLES_FROM[_FIGURES[reached]]
