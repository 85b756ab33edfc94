from functools import partial
from typing import Annotated

from typer import Argument

from sandayi.console import note, open_input, print_json, print_table
from sandayi.options import LOCALE_LANGUAGE, Json, Lang
from web.i18n import N_, translate
lazy from application.roster.model import LARGEST_FILE, place
lazy from application.roster.reader import read_roster
lazy from web.wording.hall_lists import left_out_text

ListFile = Annotated[
    str, Argument(metavar="FILE", help="A workbook, CSV or text file; - is standard input.")
]


def roster(file: ListFile, json: Json = False, lang: Lang = LOCALE_LANGUAGE) -> None:
    """Show what a registration list is read as."""
    with open_input(file) as opened:
        reading = read_roster(opened.read(LARGEST_FILE + 1))
    for row in reading.left_out:
        note(left_out_text(row, lang))
    if json:
        fields = ("name", "phone", "number", "note")
        print_json([{f: v for f in fields if (v := getattr(one, f))} for one in reading.people])
        return
    say = partial(translate, lang)
    headings = [N_("Row"), N_("Name"), N_("Phone"), N_("Club number"), N_("Also on the line")]
    rows = [(place(p.sheet, p.row), p.name, p.phone, p.number, p.note) for p in reading.people]
    print_table(list(map(say, headings)), rows)
    print(say(N_("Names read: %(count)s"), count=len(rows)))
