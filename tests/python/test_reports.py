import json
import re
import shutil

import certune
import numpy as np
import pytest
from playwright.sync_api import sync_playwright
from support import result, text, write

HOSTILE = [
    "<script>window.hacked=1<\\script><!--<script>",
    "=1+1",
    "@data@ &amp; <img src=x onerror=alert(1)>",
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, and fails on any script error or request for something else."""
    trouble, page = [], browser.new_page()
    page.on("pageerror", trouble.append)
    page.on("dialog", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on(
        "request",
        lambda request: request.url.endswith("report.html") or trouble.append(request.url),
    )

    def open_report():
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_selector("section > svg[data-view]")
        return page

    yield open_report
    page.close()
    assert trouble == []


def hover(page, chart, share):
    svg = page.locator("section > svg").nth(chart)
    svg.scroll_into_view_if_needed()
    box = svg.bounding_box()
    page.mouse.move(box["x"] + share * box["width"], box["y"] + 100)
    return page.inner_text("#tip")


def test_zoom_and_hover(graphs, tmp_path, show):
    answer = result("tune", "mwis", graphs, "--report", tmp_path / "report.html")
    page = show()
    assert f"use θ = {answer['recommended']['theta']}" in page.inner_text("h1")
    theta, mean = map(float, re.findall(r"[\d.]+", hover(page, 0, 0.3)))
    assert mean == pytest.approx(
        result("solve", "mwis", graphs, "--theta", theta)["mean"], rel=1e-3
    )
    svg = page.locator("section > svg").first
    whole = svg.get_attribute("data-view")
    page.mouse.down()
    hover(page, 0, 0.5)
    page.mouse.up()
    assert float(svg.get_attribute("data-view").split()[0]) == pytest.approx(theta, rel=1e-4)
    svg.dblclick()
    assert svg.get_attribute("data-view") == whole
    assert "true mean gain in [-" in hover(page, 1, 0.5)


@pytest.mark.parametrize("name", HOSTILE)
def test_an_instances_name_stays_text(tmp_path, show, name):
    write(tmp_path / name, "2 1 10\n1 2\n1 1\n")
    flags = ["--format", "metis", "--report", "report.html", "--instance-curves", "each.csv"]
    text("tune", "mwis", name, *flags, cwd=tmp_path)
    assert hover(show(), 2, 0.5).startswith(name)
    assert (tmp_path / "each.csv").read_text().splitlines()[1][1] not in "=@"


def test_a_race(tmp_path, show):
    costs = np.random.default_rng(0).random((200, 4)) * [1, 0.3, 0.9, 1]
    names = [HOSTILE[0], "</script><b>", *HOSTILE[1:]]
    certune.race(table=costs, candidates=names, runs=300, report=tmp_path / "report.html")
    page = show()
    assert page.inner_text("h1").startswith("Use </script><b>.")
    assert "dropped after" in hover(page, 1, 0.95)


def test_a_search(tmp_path, show):
    space, default = {"x": (0.0, 1.0), "kind": ["a", "b"]}, {"x": 0.9, "kind": "a"}
    asked = {"space": space, "default": default, "runs": 50, "report": tmp_path / "report.html"}
    certune.race(lambda c: 1 + c["x"] + (c["kind"] == "a"), **asked)
    page = show()
    assert hover(page, 0, 0.9).startswith("after ")
    assert {hover(page, chart, 0.5).split(" = ")[0] for chart in (1, 2)} == set(space)


def test_a_fit(tmp_path, show):
    rows = np.random.default_rng(0).random((2000, 20))
    certune.fit(rows[:, 1:], rows[:, :3].sum(1) > 1.5, report=tmp_path / "report.html")
    page = show()
    assert page.locator("section").count() == 6
    assert "proved better" in page.locator("h1").inner_text()
    assert page.locator("section").first.locator("rect").count() == 15
    assert "observed" in hover(page, 1, 0.5)
    assert "on other rows" in hover(page, 2, 0.5)
    assert "estimation" in hover(page, 4, 0.5)


def test_a_million_pieces_fit_and_show_the_peak(tmp_path, show):
    random = np.random.default_rng(0)
    answer = certune.tune("knapsack", [(*random.random((2, 200)), 25) for _ in range(20500)])
    page = write(tmp_path / "report.html", answer.html())
    assert answer.pieces > 1_000_000 > page.stat().st_size
    curve = json.loads(show().text_content("#data"))["curve"]
    assert max(value for _, value in curve) == pytest.approx(answer.best.mean, rel=1e-13)


def test_a_selector_against_the_single_best(tmp_path, show):
    runs = "".join(f"{HOSTILE[2]}{i},{i % 2 + 1 + i / 99},{2.5 - i % 2}\n" for i in range(30))
    features = "".join(f"{HOSTILE[2]}{i},{i % 2}\n" for i in range(30))
    runs = write(tmp_path / "runs.csv", f"instance,one,{HOSTILE[0]}\n{runs}")
    features = write(tmp_path / "features.csv", f"instance,x\n{features}")
    answer = text(
        "select", "--table", runs, "--features", features, "--report", tmp_path / "report.html"
    )
    page = show()
    assert page.inner_text("h1") == answer.splitlines()[0]
    plot = page.locator("section > svg").first
    assert [plot.locator(f".dot.{kind}").count() for kind in ("third", "faint")] == [15, 15]
    assert hover(page, 0, 0.5).startswith(HOSTILE[2])
