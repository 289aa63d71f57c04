/** Streamlit's entry to a page's component. `ASSETS` and `MODULE` are put in front by component.py. */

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
  host.send = (request) => setStateValue("request", request);
  const reply = JSON.parse(new TextDecoder().decode(data.slice()));

  (loading ??= load()).then((Component) => {
    if (parentElement.svmviz !== host) return;
    if (!host.component) {
      // On a tablet, a lesson needs the room more than its menu does.
      if (MODULE === "lesson" && window.innerWidth < 1100) {
        document.querySelector('[data-collapsed="false"] [data-testid="stSidebarCollapseButton"] button')?.click();
      }
      host.root = parentElement.appendChild(document.createElement("div"));
      host.component = new Component(host.root, window.Plotly, (request) => host.send(request));
    }
    host.component.setTheme(themeOf(parentElement));
    host.component.receive(reply);
    parentElement.querySelector(".sv-loading")?.remove();
  });

  return () => {
    host.component?.destroy();
    host.root?.remove();
    delete parentElement.svmviz;
  };
}
