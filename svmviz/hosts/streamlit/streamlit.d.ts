// The types that mount.js shares with Streamlit, mounting.py and wire.js.

import type { Reply, Request } from "../../player/static/protocol.js";

export interface StreamlitComponent {
  parentElement: HTMLElement;
  data: Uint8Array;
  setStateValue(name: string, value: unknown): void;
}

export interface Wire {
  send?: (request: Request) => void;
  reply?: Reply | null;
  deliver?: (() => void) | null;
}

declare global {
  const ASSETS: { player: string; styles?: string[]; font?: string; plotly?: string };
  const MODULE: string;

  interface Window {
    svmvizWire?: Wire;
    svmvizIncluded?: Record<string, Promise<unknown>>;
  }
}
