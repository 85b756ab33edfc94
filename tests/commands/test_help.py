import pytest

from tests.commands.running import run


@pytest.mark.parametrize(
    ("arguments", "variable", "shown"),
    [
        (["backup", "--help", "--lang", "zh"], "en", "备份的文件名，例如 club.zip。  [必填]"),
        (["backup", "--lang=en", "-h"], "zh", "The file to write"),
        (["backup", "--help"], "zh", "用法："),
        (["--help"], "zh", "导入文件里的牌局。\n"),
        (["--help"], "en", "their titles."),
    ],
)
def test_help_follows_the_language(arguments, variable, shown):
    assert shown in run(*arguments, env={"SANDAYI_LANG": variable}).stdout
