"""The lineage page, in real Chromium and Firefox."""

import itertools
import json

import pytest
from cli_projects import MARKUP, MARKUP_COLUMN, ROOT, STORE_WITH_MARKUP
from playwright.sync_api import expect, sync_playwright

TOTAL = "#relation=model.store.orders&column=total"


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, system_tool):
    with sync_playwright() as playwright:
        if request.param == "chromium":
            launched = playwright.chromium.launch(executable_path=system_tool("chromium"))
        else:
            launched = playwright.firefox.launch(
                channel="moz-firefox", executable_path=system_tool("firefox-esr")
            )
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens a project's page. The test fails if the page logs an error, opens a dialog or loads anything."""
    page = browser.new_page(viewport={"width": 1400, "height": 800})
    file = tmp_path / "lineage.html"
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: faults.append(message.text))
    page.on(
        "request",
        lambda request: request.url.startswith((file.as_uri(), "data:")) or faults.append(request.url),
    )

    def open_for(project, fragment=""):
        project.run("lineage", "--format", "html", "-o", file)
        page.goto(file.as_uri() + fragment)
        return page

    yield open_for
    page.close()
    assert faults == []


def card(page, name):
    return page.locator(f'.card[data-relation$=".{name}"]')


def lit_columns(page):
    return sorted(page.locator(".row:is(.up, .down, .chosen) .name").all_inner_texts())


def test_a_small_project_opens_whole_and_from_left_to_right(open_page, shop):
    page = open_page(shop)
    boxes = {each.get_attribute("data-relation"): each.bounding_box() for each in page.locator(".card").all()}
    document = shop.json("lineage")
    for relation in document["relations"]:
        for parent in relation["depends_on"]:
            assert boxes[parent]["x"] + boxes[parent]["width"] < boxes[relation["id"]]["x"]
    for first, second in itertools.combinations(sorted(boxes.values(), key=lambda box: box["y"]), 2):
        assert first["x"] != second["x"] or first["y"] + first["height"] < second["y"]


def test_a_click_on_a_column_lights_its_path_and_describes_it(open_page, store):
    page = open_page(store)
    page.get_by_label("Columns of orders").click()
    card(page, "orders").get_by_text("total").click()
    assert lit_columns(page) == ["amount", "cents", "revenue", "total"]
    expect(page.locator("#edges .up")).to_have_count(2)
    expect(page.locator("#edges .down")).to_have_count(1)
    for text in ("DOUBLE", "sum(amount)", "What was paid.", "models/orders.sql:4"):
        expect(page.locator("#details")).to_contain_text(text)
    assert page.url.endswith(TOTAL)


def test_a_line_ends_at_its_column(open_page, store):
    page = open_page(store, TOTAL + "&expanded=model.store.orders")
    row = page.locator(".row.chosen").bounding_box()
    start = page.locator("#edges .down").evaluate(
        "path => path.getPointAtLength(0).matrixTransform(path.getScreenCTM()).y"
    )
    assert start == pytest.approx(row["y"] + row["height"] / 2, abs=1)


def test_indirect_edges_can_be_switched_on_and_the_link_keeps_that(open_page, store):
    page = open_page(store, "#relation=model.store.stg_payments&column=status")
    expect(card(page, "revenue")).to_have_count(0)
    page.get_by_label("Indirect edges").check()
    page.reload()
    expect(card(page, "revenue")).to_have_count(1)
    expect(page.locator("#edges .indirect")).to_have_count(2)


def test_search_by_keyboard_and_going_back(open_page, store):
    page = open_page(store, TOTAL)
    page.keyboard.press("/")
    page.keyboard.type("NOTE")
    expect(page.locator("#results .name")).to_have_text(["notes", "stg_payments.note", "raw.payments.note"])
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("notes")
    page.get_by_role("combobox").fill("stg.amo")
    page.get_by_role("option").click()
    expect(page.locator("h1")).to_have_text("amount")
    page.go_back()
    page.go_back()
    expect(page.locator("h1")).to_have_text("total")


def test_an_outdated_link_shows_what_it_can(open_page, store):
    page = open_page(store, "#relation=model.store.orders&column=gone&expanded=nothing&up=%")
    expect(page.locator("h1")).to_have_text("orders")
    expect(page.locator("#notice")).to_contain_text("This project has no orders.gone.")
    page.evaluate("location.hash = 'relation=model.store.gone'")
    expect(page.locator("#notice")).to_contain_text("This project has no model.store.gone.")
    expect(page.locator(".card.focus")).to_have_count(0)


def test_the_theme_follows_the_system_and_the_switch(open_page, store):
    page = open_page(store)

    def is_dark():
        return int(page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]) < 128

    assert not is_dark()
    if page.context.browser.browser_type.name == "chromium":
        page.emulate_media(color_scheme="dark")
    else:
        page.get_by_label("Light or dark").click()
    assert is_dark()
    page.get_by_label("Light or dark").click()
    assert not is_dark()


def test_dragging_a_card_pans_and_is_no_click(open_page, store):
    page = open_page(store)
    before = card(page, "orders").bounding_box()
    page.mouse.move(before["x"] + 50, before["y"] + 20)
    page.mouse.down()
    page.mouse.move(before["x"] + 150, before["y"] + 20, steps=4)
    page.mouse.up()
    assert card(page, "orders").bounding_box()["x"] == pytest.approx(before["x"] + 100, abs=1)
    expect(page.locator("h1")).to_have_text("store")
    page.get_by_label("Zoom in").click()
    assert card(page, "orders").bounding_box()["width"] > before["width"]


def test_markup_stays_text(open_page, empty):
    page = open_page(empty.write(STORE_WITH_MARKUP), "#relation=model.store.odd")
    expect(page.locator(".description")).to_have_text(MARKUP.replace("`", ""))
    page.get_by_role("combobox").fill("<img")
    page.get_by_role("option").click()
    page.reload()
    expect(page.locator("h1")).to_have_text(MARKUP_COLUMN)
    expect(page.locator("img")).to_have_count(0)


def test_a_large_project_draws_a_neighbourhood_that_grows_on_request(open_page, empty):
    readers = {f"m{number}.sql": "select a from hub" for number in range(100)}
    page = open_page(
        empty.write({"headwater.yml": "dialect: duckdb", "hub.sql": "select a from t", **readers}),
        "#relation=model.hub",
    )
    expect(page.locator("#notice")).to_contain_text("Showing the nearest 14 of 102 relations")
    page.get_by_text("+88").click()
    page.get_by_text("+28").click()
    page.reload()
    expect(page.locator(".card")).to_have_count(102)


@pytest.mark.parametrize(
    ("files", "cards"), [({}, 0), ({"a.sql": "select x from b", "b.sql": "select x from a"}, 2)]
)
def test_an_empty_project_and_a_cycle(open_page, empty, files, cards):
    page = open_page(empty.write({"headwater.yml": "dialect: duckdb", **files}))
    expect(page.locator("#figures")).to_contain_text(f"{cards} models")
    expect(page.locator(".card")).to_have_count(cards)


def test_a_relation_shows_its_grain(open_page, store):
    page = open_page(store)
    card(page, "orders").get_by_text("orders", exact=True).click()
    expect(page.locator("#details")).to_contain_text("One row for each order_id")


LONG = "int_finance__orders_joined_to_payments_and_refunds_by_"


@pytest.fixture
def large(empty):
    """A model of 72 columns, whose eight parents also read each other, among 60 others."""
    files = {"headwater.yml": "dialect: duckdb", "base/p0.sql": "select 1 as id"}
    files |= {f"middle/p{n}.sql": f"select id from p{n - 1}" for n in range(1, 8)}
    columns = ", ".join(f"p{n % 8}.id + {n} as c{n}" for n in range(72))
    files["marts/wide.sql"] = f"select {columns} from p0 " + " ".join(
        f"join p{n} using (id)" for n in range(1, 8)
    )
    files |= {f"marts/{LONG}{n}.sql": "select c1 from wide" for n in range(60)}
    return empty.write(files)


def is_in_view(page, locator):
    box, room = locator.bounding_box(), page.locator("#viewport").bounding_box()
    return all(
        room[at] <= box[at] <= room[at] + room[size] - box[size]
        for at, size in [("x", "width"), ("y", "height")]
    )


def test_a_wide_model_opens_with_its_parents_readable_and_listed_first(open_page, large):
    page = open_page(large, "#relation=model.wide")
    page.get_by_label("Fit to the window").click()
    for number in range(8):
        assert is_in_view(page, card(page, f"p{number}"))
        assert card(page, f"p{number}").bounding_box()["height"] >= 32
    expect(page.locator("h2").first).to_contain_text("Reads")
    expect(card(page, f"{LONG}10").locator(".name")).to_contain_text("refunds_by_10")


def test_a_large_project_opens_on_its_folders(open_page, large):
    page = open_page(large)
    assert sorted(page.locator(".card .name").all_inner_texts()) == ["base", "marts", "middle"]
    expect(page.locator("#details .item").first).to_contain_text("wide")
    page.locator(".card").get_by_text("middle").click()
    page.locator("#details").get_by_text("p7").last.click()
    expect(page.locator("h1")).to_have_text("p7")


def test_all_that_a_column_affects_can_be_listed_drawn_and_copied(open_page, large):
    page = open_page(large, "#relation=model.wide&column=c1")
    page.get_by_role("button", name="Show all").click()
    expect(page.locator(".row.down")).to_have_count(60)
    page.get_by_text("Show the other 48").click()
    expect(page.locator("#details").get_by_text(LONG)).to_have_count(60)
    page.evaluate(
        "addEventListener('copy', (event) => (window.copied = event.clipboardData.getData('text/plain')))"
    )
    page.get_by_text("Copy the list").click()
    assert sorted(page.evaluate("window.copied").splitlines()) == sorted(f"{LONG}{n}.c1" for n in range(60))


def test_search_takes_words_in_any_order_and_says_when_it_stops(open_page, large):
    page = open_page(large)
    page.set_viewport_size({"width": 500, "height": 800})
    page.get_by_role("combobox").fill("59 refunds finance")
    expect(page.locator("#results .name")).to_have_text([f"{LONG}59"])
    assert page.locator("#results .name").bounding_box()["width"] > 300
    page.get_by_role("combobox").fill("refunds")
    expect(page.locator("#results")).to_contain_text("The first 40 of 60")


def test_a_derivation_reads_from_top_to_bottom(open_page, store):
    page = open_page(store, "#relation=model.store.revenue&column=revenue")
    assert page.locator("#details .expression").all_inner_texts() == [
        "sum(total)",
        "sum(amount)",
        "cents / 100",
    ]


def test_a_column_that_is_only_steered_says_so_and_a_guess_looks_like_one(open_page, empty):
    query = "select case when a.x > 0 then 1 else 0 end as flag, y from a, b"
    page = open_page(
        empty.write({"headwater.yml": "dialect: duckdb", "m.sql": query}), "#relation=model.m&column=flag"
    )
    assert lit_columns(page) == ["flag", "x"]
    expect(page.locator("#details")).to_contain_text("only decide which value")
    expect(page.locator("#edges .guess")).to_have_count(0)
    page.evaluate("location.hash = 'relation=model.m&column=y'")
    expect(page.locator("#edges .guess")).to_have_count(2)


def test_a_description_is_markdown_that_loads_and_runs_nothing(open_page, store):
    text = "**Paid** `x_y`\n\n- [wiki](https://example.com/a)\n- [bad](javascript:alert) ![i](https://example.com/i.png)\n\n|a|b|\n|-|-|\n|1|2|"
    store.write({"models/notes.yml": json.dumps({"models": [{"name": "notes", "description": text}]})})
    description = open_page(store, "#relation=model.store.notes").locator(".description")
    assert [description.locator(tag).count() for tag in ("strong", "code", "li", "td", "img")] == [
        1,
        1,
        2,
        2,
        0,
    ]
    assert description.locator("a").all_inner_texts() == ["wiki", "i"]


def test_the_keyboard_pans_zooms_and_keeps_its_focus(open_page, large):
    page = open_page(large, "#relation=model.wide&expanded=model.wide")
    last = card(page, "wide").get_by_text("c71", exact=True)
    assert not is_in_view(page, last)
    card(page, "wide").get_by_role("button", name="c70").focus()
    page.keyboard.press("Tab")
    assert is_in_view(page, last)
    page.keyboard.press("Enter")
    expect(page.locator(".row.chosen")).to_be_focused()
    before = card(page, "wide").bounding_box()
    page.keyboard.press("ArrowLeft")
    assert card(page, "wide").bounding_box()["x"] > before["x"]
    page.keyboard.press("+")
    assert card(page, "wide").bounding_box()["width"] > before["width"]
    page.keyboard.press("0")
    assert card(page, "wide").bounding_box() == before


def test_two_fingers_zoom(open_page, store, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium's protocol can make touches")
    page = open_page(store)
    before = card(page, "orders").bounding_box()["width"]
    session = page.context.new_cdp_session(page)
    for kind, apart in [("touchStart", 50), ("touchMove", 70), ("touchMove", 100), ("touchEnd", 0)]:
        points = [{"x": 400 + side * apart, "y": 700, "id": side + 1} for side in (-1, 1) if apart]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert card(page, "orders").bounding_box()["width"] > 1.5 * before


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_barrier(open_page, shop, scheme):
    page = open_page(shop)
    page.evaluate(f"document.documentElement.style.colorScheme = '{scheme}'")
    page.add_script_tag(content=(ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    for fragment in (
        "",
        "relation=model.shop.orders&expanded=model.shop.orders",
        "relation=model.shop.orders&column=revenue",
        None,
    ):
        if fragment is None:
            page.get_by_role("combobox").fill("o")
        else:
            page.evaluate("(fragment) => (location.hash = fragment)", fragment)
        violations = page.evaluate("axe.run({preload: false}).then((result) => result.violations)")
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
