"""The widget's JavaScript, in a page that stands in for a notebook."""

import base64

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import make_classification, make_moons

import svmviz
from svmviz.hosts.notebook.run_player import RunPlayer
from tests.harness import PATIENCE, PLAYER
from tests.notebook.views import sent_back

pytestmark = pytest.mark.browser

DISPLAY = """async ([id, state]) => {
  window.listeners ??= {};
  const heard = (listeners[id] ??= new Set());
  const model = {
    get: (name) => state[name],
    on: (_, listener) => heard.add(listener),
    off: (_, listener) => heard.delete(listener),
    async send(message, _, buffers = []) {
      const bytes = buffers.map((buffer) => [...new Uint8Array(buffer)]);
      for (const [answer, texts] of await kernel(id, message, bytes)) {
        const decoded = texts.map((text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
        for (const hear of heard) hear(answer, decoded.map((each) => new DataView(each.buffer)));
      }
    },
  };
  const source = `data:text/javascript,${encodeURIComponent(state._esm)}`;
  const { default: widget } = await import(source);
  widget.render({ model, el: document.body.appendChild(document.createElement("div")) });
}"""


class Notebook:
    def __init__(self, page):
        self.page, self.widgets, self.kinds, self.is_running = page, {}, [], True
        page.expose_function("kernel", self._kernel)

    def _kernel(self, model, message, buffers):
        self.kinds.append(message["kind"])
        sent = sent_back(self.widgets[model], message, map(bytes, buffers)) * self.is_running
        return [[each, [base64.b64encode(b).decode() for b in buffers]] for each, buffers in sent]

    def display(self, widget):
        self.widgets[widget.model_id] = widget
        widget._repr_mimebundle_()
        self.page.evaluate(DISPLAY, [widget.model_id, widget.get_state()])
        return self.page.locator("body > div").nth(self.page.locator("body > div").count() - 1)


@pytest.fixture
def notebook(browser):
    page, faults = browser.new_page(viewport={"width": 900, "height": 1800}), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    yield Notebook(page)
    page.close()
    assert faults == []


def shows(output, **state):
    player = output.locator("iframe").content_frame.locator(PLAYER)
    for name, value in state.items():
        expect(player).to_have_attribute(f"data-{name}", str(value), timeout=PATIENCE)
    expect(player).to_have_attribute("aria-busy", "false", timeout=PATIENCE)
    return output.locator("iframe").content_frame


def test_a_lab_is_edited_in_one_view_and_read_in_python_and_the_other(notebook):
    lab = svmviz.lab([[-1, -1], [1, 1], [0, 0]], ["a", "b", "b"], kernel="linear")
    first, second = notebook.display(lab), notebook.display(lab)
    frame, mouse = shows(first, points=3), notebook.page.mouse
    shows(second, points=3)
    expect(notebook.page.locator("img")).to_have_count(0)
    expect(frame.get_by_role("link")).to_have_count(0)

    box = frame.locator("[data-svmviz-plane]").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 60, y, steps=3)
    mouse.up()
    frame.locator('[data-control="C"] input[type="range"]').press("ArrowRight")
    mouse.click(x - 80, y - 80)
    shows(second, points=4)
    assert (np.sign(lab.X[2, 0]), lab.y.tolist(), lab.run.problem.C) == (1, list("abbb"), 2)

    frame.get_by_role("button", name="Export").click()
    with notebook.page.expect_download() as download:
        frame.get_by_role("button", name="Steps (CSV)").click()
    assert len(download.value.path().read_text().splitlines()) == len(lab.run.steps) + 1
    frame.get_by_role("dialog").get_by_role("button", name="Close").click()

    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"u,v,kind\n0,1,p\n1,0,q\n"}
    frame.locator('input[type="file"]').set_input_files(file)
    shows(second, points=2)
    assert lab.y.tolist() == ["p", "q"]

    notebook.page.evaluate("document.body.style.background = '#111'")
    expect(frame.locator(PLAYER)).to_have_css("color-scheme", "dark")


def test_a_run_with_many_features_plays_and_one_with_no_kernel_keeps_its_picture(notebook):
    run = svmviz.solve(*make_classification(40, 6, random_state=0))
    output = notebook.display(RunPlayer(run, run.names))
    frame = shows(output, step=len(run.steps))
    for name in ("First step", "Forward one step"):
        frame.get_by_role("button", name=name).click()
    shows(output, step=1)
    expect(frame.locator("[data-svmviz-plane]")).to_be_hidden()
    for name in ("box", "parabola", "objective", "alphas", "kkt"):
        expect(frame.locator(f'[data-panel="{name}"] .scatterlayer')).to_be_visible()

    shows(notebook.display(svmviz.lab(*make_moons(20, random_state=0))), points=20)
    assert notebook.kinds.count("page") == 1

    notebook.is_running = False
    expect(notebook.display(RunPlayer(run, run.names)).locator("img")).to_be_visible()
