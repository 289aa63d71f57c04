/** The Lab's requests and replies pass through this unseen component. mount.js is at the other end. */

export default function render({ data, setStateValue }) {
  const wire = (window.svmvizWire ??= {});
  wire.send = (request) => setStateValue("request", request);
  wire.reply = JSON.parse(new TextDecoder().decode(data.slice()));
  wire.deliver?.();
}
