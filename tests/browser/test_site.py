"""What only the static site does: it shows pictures before Python, works offline, and is rebuilt."""

import base64
import json
import re
import shutil
import zlib

import pytest
from playwright.sync_api import expect

from hsviz.catalogue import PAGES
from hsviz.exchange import bundle
from hsviz.exchange.opening import opened
from hsviz.lessons.course import course
from hsviz.picture.picture import encode
from hsviz.state.view import View
from tests.browser.harness import STAGE, Tab
from tests.browser.static import StaticHost, build
from tests.support import T, flat, picture, readouts, received, scene

pytestmark = pytest.mark.site

KEPT = "navigator.serviceWorker.controller && caches.keys().then((names) => names.join())"
# One more Python, asked directly
ASK = """async (questions) => {
  const { PythonWorker } = await import("#web/net/worker.js");
  const python = new PythonWorker(new URL("worker.js", hsviz.script.src), hsviz.config.site.sizes);
  const answers = [];
  for (const question of questions) {
    let answer;
    do answer = await python.call("answer", question);
    while (JSON.parse(answer).pictures?.[0].pending);
    answers.push(answer);
  }
  return answers;
}"""


@pytest.fixture
def host(site_folder):
    with StaticHost(site_folder) as running:
        yield running


def test_every_topic_and_step_says_what_the_app_says(tab):
    steps = [step.address for lesson in course().lessons.values() for step in lesson.steps]
    cases = [("lessons", *opened("lessons", f"step={address}")) for address in steps]
    for name, page in PAGES.items():
        cases += [(name, scene("moons", topic=topic), View()) for topic in page.topics]
    cases += [
        ("lab", scene("overlap", count=400, learner="kernel", gamma=gamma), View()) for gamma in (4, 90)
    ]
    cases.append(
        ("lab", scene([[0.1, 0.1, -1], [0.2, 0.1, -1], [1e9, 3e9, 1]], learner="perceptron"), View())
    )
    questions = [
        json.dumps({"page": page, "spaces": True, "view": view.to_data()} | each.to_data())
        for page, each, view in cases
    ]
    for (page, each, view), answer in zip(cases, tab.open().page.evaluate(ASK, questions), strict=True):
        assert "problem" not in received(answer), each.settings.to_data()
        theirs, ours = (
            flat(received(answer)["pictures"][0]),
            picture(each, page, frame=view.frame, step=view.step),
        )
        assert bool(theirs["space"]) == bool(ours["space"])
        # A network trains in single precision, where the order of a sum shows.
        if "network" not in page + each.settings.value("lesson"):
            assert (theirs["sentence"], readouts(theirs)) == (ours["sentence"], readouts(ours))


def test_pictures_and_drawing_come_before_python(host, new_tab):
    python, tab = host.hold("python.bin"), new_tab(host.url, color_scheme="dark")
    tab.page.goto(f"{host.url}/lessons/")
    tab.press("Which line?")
    expect(tab.sentence).to_have_text(
        picture(*opened("lessons", "step=svm/which-line")[:1], "lessons")["sentence"]
    )
    tab.link("Lab").click()
    tab.wait(region="ball", points=60)
    expect(tab.stage.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    tab.press("Orange")
    tab.frame = opened("lab", None)[1].frame
    tab.click(0.4, -0.25)
    tab.wait(points=61)
    assert tab.data("live") is None
    python.set()
    tab.wait(live="true", region="none", points=61)
    expect(tab.stage.get_by_role("progressbar")).to_have_count(0)


def test_a_link_shows_its_points_before_python_and_is_checked_after(host, new_tab):
    python, tab = host.hold("python.bin"), new_tab(host.url)
    data = scene(T).to_data() | {"settings": {"lift": "cubic"}, "view": View().to_data()}
    link = base64.urlsafe_b64encode(zlib.compress(json.dumps(data).encode())).decode().rstrip("=")
    tab.page.goto(f"{host.url}/#scene=1.{link}")
    tab.wait(points=3)
    python.set()
    expect(tab.stage.get_by_role("alert")).to_contain_text("That link could not be opened. lift must be")
    tab.wait(points=60, live="true")


def test_a_frames_name_cannot_put_markup_in_the_page(tab):
    made = json.loads(encode(PAGES["lab"].picture(scene(T, space=False), View())))
    made["blocks"]["side"] = [{"kind": "prose", "nodes": [["img", {"src": "http://127.0.0.1:9/"}]]}]
    packed = base64.b64encode(zlib.compress(json.dumps(made).encode())).decode()
    tab.page.add_init_script(f"window.name = 'hsviz.{bundle.stage_version()}.{packed}'")
    tab.page.goto(f"{tab.url}/?embed=figure")
    expect(tab.sentence).to_have_text(made["status"]["sentence"])
    expect(tab.stage.locator("img")).to_have_count(0)


def test_an_edit_cancels_a_long_fit(tab):
    rows = scene("overlap", count=2000, noise=0.3).rows
    slow = scene([*rows, *(rows + (0.001, 0, 0))], learner="kernel", gamma=100, C=1e4, space=False)
    tab.open().upload(
        "slow.json", json.dumps({"format": "hsviz-scene", "version": 1, "page": "lab"} | slow.to_data())
    )
    expect(tab.sentence).to_contain_text("being fitted to 4,000 points")
    tab.press("Close", "Clear")
    expect(tab.sentence).not_to_contain_text("being fitted", timeout=5_000)
    assert len(tab.page.workers) == 1


def test_what_needs_the_installed_app_says_so(tab):
    tab.open(scene(T, topic="programme"), "svm")
    tab.switch("Ask cvxpy")
    expect(tab.stage).to_contain_text("Asking cvxpy needs the installed app")
    tab.upload("data.mat", b"MATLAB 5.0 MAT-file" + bytes(200))
    expect(tab.stage).to_contain_text("A .mat file needs the installed app")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "weka.arff",
            b"@relation r\n@attribute x real\n@attribute y real\n@attribute t {a,b}\n@data\n1,1,a\n3,3,b\n",
        ),
        ("data.libsvm", b"-1 1:1 2:1\n1 1:3 2:3\n"),
        ("windows.csv", "Größe;Höhe;Güte\n1,5;1;süß\n3;3;würzig\n".encode("cp1252")),
    ],
)
def test_each_reader_is_there(tab, name, data):
    tab.open().upload(name, data)
    tab.wait(points=2)


def test_a_browser_that_cannot_run_it_gets_a_sentence(new_tab):
    (tab := new_tab()).page.add_init_script("delete globalThis.WebAssembly")
    tab.page.goto(f"{tab.url}/")
    expect(tab.stage).to_contain_text("This browser cannot run Python")
    tab.wait(region="ball")
    (tab := new_tab()).page.add_init_script("delete globalThis.DecompressionStream")
    tab.page.goto(f"{tab.url}/")
    expect(tab.page.locator("main")).to_contain_text("This browser is too old")


def test_it_works_offline_and_a_rebuilt_site_replaces_the_copy(site_folder, tmp_path, new_tab):
    folder = shutil.copytree(site_folder, tmp_path / "site")
    (folder / "CNAME").write_text("kept")
    with StaticHost(folder) as host:
        tab = new_tab(host.url).open()
        tab.page.wait_for_function("navigator.serviceWorker.controller")
        first = tab.page.evaluate(KEPT)
    tab.open(scene(T), "svm").upload("t.csv", "x,y,t\n1,1,-1\n3,3,1\n")
    tab.wait(points=2)

    (lessons := tmp_path / "lessons").mkdir()
    (lessons / "mine.md").write_text('# Week nine\n\n## Moons\n\n```toml\ndata = "moons"\n```\n')
    (tmp_path / "t.csv").write_text("x,y,t\n1,1,-1\n2,1,-1\n3,3,1\n4,4,1\n")
    build(folder, tmp_path / "t.csv", "--lessons", lessons)
    assert len(list(folder.glob("hsviz-*"))) == 1 and (folder / "CNAME").exists()
    with StaticHost(folder, host.port):
        tab.page.close()
        tab = Tab(tab.page.context.new_page(), host.url).open()
        tab.wait(points=4)
        for _ in range(150):
            if first not in (kept := tab.page.evaluate(KEPT)):
                break
            tab.page.wait_for_timeout(200)
        assert first not in kept and kept.count("hsviz-") == 1
    tab.open(path="lessons").press("Moons")
    expect(tab.page).to_have_url(re.compile("/lessons/#step=mine/moons$"))
    assert tab.page.evaluate(f"{STAGE}.dataset.live") == "true"
