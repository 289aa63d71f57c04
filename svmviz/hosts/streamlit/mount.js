/** Streamlit's entry to a page's component. `ASSETS` and `MODULE` are put in front by mounting.py. */

const address = (path) => new URL(path, new URL(window.location.pathname, window.location.origin)).href;

/**
 * Adds a script or stylesheet to the page, once.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function include(tag, attributes) {
  const included = (window.svmvizIncluded ??= {});
  return (included[JSON.stringify(attributes)] ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), attributes, { onload, onerror }));
  }));
}

function loadForDrawing() {
  const font = new FontFace("svmviz math", `url("${address(ASSETS.font)}")`);
  return Promise.all([
    ASSETS.plotly && include("script", { src: address(ASSETS.plotly) }),
    ...ASSETS.styles.map((href) => include("link", { rel: "stylesheet", href: address(href) })),
    font.load().then(() => document.fonts.add(font)),
  ]);
}

async function load() {
  const [module] = await Promise.all([import(address(`${ASSETS.player}/${MODULE}.js`)), ASSETS.styles && loadForDrawing()]);
  return module.default;
}

/**
 * Streamlit's own report of its theme can be stale, so go by the colour that it painted.
 * @param {Element} element
 */
function themeOf(element) {
  const { color } = getComputedStyle(element);
  const [red, green, blue] = color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 384 ? "dark" : "light";
}

let loading;

/** Called again whenever the data or the theme changes. What it returns is called on unmount. */
export default function render({ parentElement, data, setStateValue }) {
  const host = (parentElement.svmviz ??= {});
  // The Lab's player is mounted once, and hears from Python through wire.js.
  const wire = MODULE === "player" ? (window.svmvizWire ??= {}) : host;
  if (wire === host) {
    wire.send = (request) => setStateValue("request", request);
    wire.reply = JSON.parse(new TextDecoder().decode(data.slice()));
  }

  const show = (Component) => {
    if (parentElement.svmviz !== host || !(wire.reply || host.component)) return;
    if (!host.component) {
      // On a tablet, a lesson needs the room more than its menu does.
      if (MODULE === "lesson" && window.innerWidth < 1100) {
        document.querySelector('[data-collapsed="false"] [data-testid="stSidebarCollapseButton"] button')?.click();
      }
      host.root = parentElement.appendChild(document.createElement("div"));
      host.component = new Component(host.root, window.Plotly, (request) => wire.send(request));
      parentElement.querySelector(".sv-loading")?.remove();
    }
    const { reply } = wire;
    wire.reply = null;
    host.component.setTheme(themeOf(parentElement));
    if (reply) host.component.receive(reply);
  };
  const deliver = (wire.deliver = () => (loading ??= load()).then(show));
  deliver();

  return () => {
    if (wire.deliver === deliver) wire.deliver = null;
    host.component?.destroy();
    host.root?.remove();
    delete parentElement.svmviz;
  };
}
