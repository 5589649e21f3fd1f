"""The lineage page, in real Chromium."""

import itertools

import pytest
from cli_projects import MARKUP, MARKUP_COLUMN, STORE_WITH_MARKUP
from playwright.sync_api import expect, sync_playwright

TOTAL = "#relation=model.store.orders&column=total"


@pytest.fixture(scope="module")
def browser(system_tool):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=system_tool("chromium"))


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens a project's page. The test fails if the page logs an error, opens a dialog or loads anything."""
    page = browser.new_page(viewport={"width": 1400, "height": 800})
    file = tmp_path / "lineage.html"
    faults = []
    page.on("pageerror", faults.append)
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
    expect(page.locator("#results .name")).to_have_text(["stg_payments.note", "raw.payments.note", "notes"])
    page.keyboard.press("ArrowUp")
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


def test_the_theme_follows_the_system_and_the_switch(open_page, store):
    page = open_page(store)

    def is_dark():
        return int(page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]) < 128

    assert not is_dark()
    page.emulate_media(color_scheme="dark")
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
    expect(page.locator("#details")).to_be_hidden()
    page.get_by_label("Zoom in").click()
    assert card(page, "orders").bounding_box()["width"] > before["width"]


def test_markup_stays_text(open_page, empty):
    page = open_page(empty.write(STORE_WITH_MARKUP), "#relation=model.store.odd")
    expect(page.locator(".description")).to_have_text(MARKUP)
    page.get_by_role("combobox").fill("<img")
    page.get_by_role("option").click()
    page.reload()
    expect(page.locator("h1")).to_have_text(MARKUP_COLUMN)
    expect(page.locator("img")).to_have_count(0)


def test_a_large_project_draws_a_neighbourhood_that_grows_on_request(open_page, empty):
    readers = {f"m{number}.sql": "select a from hub" for number in range(100)}
    page = open_page(
        empty.write({"headwater.yml": "dialect: duckdb", "hub.sql": "select a from t", **readers})
    )
    expect(page.locator("#notice")).to_have_text("Showing the nearest 22 of 102 relations")
    page.get_by_text("+80").click()
    page.get_by_text("+20").click()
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
