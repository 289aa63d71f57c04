/** Tells the settings panel that its place in the sidebar has been drawn, or drawn afresh. */

export default function render() {
  document.dispatchEvent(new Event("svmviz-dock"));
}
