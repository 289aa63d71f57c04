// The types that mount.js shares with Streamlit, mounting.py and wire.js.

import type { Reply, Request } from "../../player/static/protocol.js";
import type { Host } from "../../player/static/settings-panel.js";

export interface StreamlitComponent {
  parentElement: HTMLElement;
  data: Uint8Array;
  setStateValue(name: string, value: unknown): void;
}

export interface Component {
  setTheme(theme: string): void;
  receive(reply: Reply): void;
  destroy(): void;
}

export type ComponentClass = new (root: HTMLElement, Plotly: unknown, send: (request: Request) => void, host: Host) => Component;

export interface Wire {
  send?: (request: Request) => void;
  reply?: Reply | null;
  deliver?: (() => void) | null;
}

declare global {
  const ASSETS: { player: string; styles?: string[]; font?: string; plotly?: string };
  const MODULE: string;

  interface Window {
    Plotly: unknown;
    svmvizWire?: Wire;
    svmvizIncluded?: Record<string, Promise<unknown>>;
  }
}
