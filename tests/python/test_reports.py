import json
import re
import shutil

import certune
import numpy as np
import pytest
from playwright.sync_api import sync_playwright
from support import SAMPLES, result, text, write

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

    def open_report(drawn="section > svg[data-view]"):
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_selector(drawn)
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
    assert f"θ = {answer['recommended']['theta']}" in page.inner_text("h1")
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
    assert page.locator("th").all_inner_texts() == ["runs", "failed", "mean on those", "candidate"]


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
    assert "proved better" in page.locator("header").inner_text()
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
    assert page.text_content("h1") == answer.splitlines()[0]
    plot = page.locator("section > svg").first
    assert [plot.locator(f".dot.{kind}").count() for kind in ("third", "faint")] == [15, 15]
    assert hover(page, 0, 0.5).startswith(HOSTILE[2])


@pytest.fixture(scope="module")
def shops(tmp_path_factory):
    return certune.generate("jobshop", tmp_path_factory.mktemp("shops"), count=150, size=16)


def fits_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 600})
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_page_has_the_texts_words_and_figures_but_no_terminal_text(graphs, tmp_path, show):
    flags = ["--verbose", "--test", graphs, "--report", tmp_path / "report.html"]
    said = text("tune", "mwis", graphs, *flags)
    page = show()
    assert page.text_content("h1") == said.splitlines()[0]
    assert page.locator("pre").count() == 0
    guarantee = re.search(r"^(Guarantee.*?)\n\n", said, re.M | re.S)[1]
    assert page.inner_text("#guarantees").split() == guarantee.split()
    assert page.locator("#guarantees p").first.inner_text().endswith(".")
    first_row = page.locator("#account tr").first.locator("td").all_inner_texts()
    assert first_row[:2] == ["default", "θ = 1"]
    assert "repeat a tuning or test instance" in page.inner_text("main")
    assert fits_a_phone(page)


def test_a_learnt_rule(shops, tmp_path, show):
    learnt = certune.learn("jobshop", shops, runs=1500, report=tmp_path / "report.html")
    page, said = show(), str(learnt).splitlines()
    assert page.locator("header.proved li").all_inner_texts()[:2] == said[1:3]
    assert page.locator("dd").first.inner_text()[2:] == re.search(r"at least (\S+)", said[0])[1]
    formula = page.inner_text(".formula").replace("−", "-").replace(" ", "")
    terms = {name: float(w) for w, name in re.findall(r"([-+]?[\d.e-]+)×(\w+)", formula)}
    assert terms == pytest.approx({k: w for k, w in learnt.weights.items() if w}, rel=1e-3)
    assert page.locator(".share").first.inner_text() == f"{max(learnt.decides):.0%}"
    assert hover(page, 0, 0.9).startswith("after ")
    assert str(shops) in hover(page, 1, 0.5)
    assert hover(page, 2, 0.5).startswith("weight ")
    assert page.locator(".grid section").count() == len(terms)
    assert fits_a_phone(page)


@pytest.mark.parametrize("by_rule", [False, True])
def test_a_gantt_chart_is_the_schedule(shops, tmp_path, show, by_rule):
    how = {"model": certune.learn("jobshop", shops, runs=64)} if by_rule else {"theta": 1}
    paths = sorted(shops.iterdir())[:3]
    solved = certune.solve("jobshop", paths, report=tmp_path / "report.html", **how)
    page = show()
    schedules = json.loads(page.text_content("#data"))["schedules"]
    for path, found, schedule in zip(paths, solved.instances, schedules, strict=True):
        times = {(machine, job): (start, end) for machine, job, start, end in schedule["bars"]}
        for job, route in enumerate(np.loadtxt(path, int, skiprows=1), 1):
            spans = np.array([times[machine + 1, job] for machine in route[::2]])
            assert list(spans[:, 1] - spans[:, 0]) == list(route[1::2])
            assert (spans[1:, 0] >= spans[:-1, 1]).all()
        for machine, jobs in enumerate(found.solution, 1):
            assert (np.diff(np.ravel([times[machine, job] for job in jobs])) >= 0).all()
        assert max(end for _, end in times.values()) == found.value
    page.locator("tbody tr").nth(2).click()
    assert page.locator(".bar").count() == len(times)
    page.locator(".bar").first.hover(force=True)
    assert page.inner_text("#tip").startswith(f"{found.solution[0][0]}, on Machine 1")
    assert fits_a_phone(page)


def test_a_solution_without_times_is_listed(tmp_path, show):
    solved = certune.solve(
        "savings", SAMPLES / "savings/points.vrp", report=tmp_path / "report.html"
    )
    cells = show("table").locator("table").first.locator("td").all_inner_texts()
    assert cells[:2] == ["Route 1", " ".join(map(str, solved.instances[0].solution[0]))]


def test_huge_solutions_fit_on_a_page(tmp_path, show):
    rows = [f"{'<' * 30}{job},{k},{1 + job / 7}\n" for job in range(300) for k in range(50)]
    shop = write(tmp_path / "shop.csv", "job,machine,duration\n" + "".join(rows))
    small = [{"jobs": [0], "machines": [0], "durations": [1 + k / 7]} for k in range(8000)]
    for instances, said in ((shop, "of its 15000 bars fit"), (small, "of 8000. Pick one")):
        certune.solve("jobshop", instances, theta=1, report=tmp_path / "report.html")
        assert (tmp_path / "report.html").stat().st_size < 1_000_000
        assert said in show().inner_text("main")


def test_a_plan_and_a_warning(tmp_path, show):
    write(tmp_path / "report.html", certune.plan("mwis", size=200).html())
    assert "23577 independent instances" in show("#guarantees p").inner_text("#guarantees")
    certune.tune(lambda instance, tracer: instance, [1, 2], report=tmp_path / "report.html")
    assert "θ had no effect" in show().inner_text(".warning")
