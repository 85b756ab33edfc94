from tests.accounts.people import page_for, person
from tests.accounts.signing import PASSWORD
from tests.browsing import overflows, serving


def submit(page, button, **fields):
    for name, text in fields.items():
        page.fill(f"[name={name}]", text)
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()
    assert not overflows(page)


def test_from_the_set_up_link_to_signing_in_by_qr_code(club, open_page):
    with serving(club) as address:
        boss = open_page(address + club.accounts.set_up_link())
        submit(boss, "开通", club_name="铁东棋牌社", name="李强", password=PASSWORD)
        boss.click("text=添加")
        submit(boss, "添加选手", names="王芳、<b>张伟</b>")
        assert boss.get_by_role("link", name="<b>张伟</b>").is_visible()
        boss.get_by_role("link", name="王芳").click()
        submit(boss, "发放二维码")
        card = boss.inner_text("#link")
        assert boss.eval_on_selector(".qr-card img", "image => image.naturalWidth") > 0

        boss.goto(address + "/join-code")
        namesake = open_page(boss.inner_text("#link"), language="en")
        submit(namesake, "Join the club", name="王芳", password=PASSWORD)
        assert "already has a 王芳" in namesake.inner_text("[role=alert]")
        namesake.check("[name=namesake]")
        submit(namesake, "Join the club", password=PASSWORD)
        submit(namesake, "Sign out")
        namesake.goto(address + "/account/tokens")
        submit(namesake, "Sign in", name="王芳#2", password=PASSWORD)
        submit(namesake, "Make a token", label="bot")
        assert club.accounts.identify(namesake.inner_text("#token"), "token").handle == "王芳#2"

        phone = open_page(card)
        submit(phone, "是我，登录")
        assert phone.inner_text("#account") == "王芳"

        director = page_for(open_page, address, person(club, "刘洋", "director"), "/members?q=王")
        director.get_by_role("link", name="有二维码").click()
        director.on("dialog", lambda dialog: dialog.accept())
        submit(director, "作废")
        phone.goto(address + "/account")
        assert phone.url == address + "/sign-in?next=%2Faccount"
