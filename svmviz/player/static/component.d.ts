// What a host mounts: the default export of player.js, lesson.js, lectures.js or page.js.

import type { Reply, Request, StopOutline } from "./protocol.js";
import type { Host } from "./settings-panel.js";

export interface Component {
  setTheme(theme: string): void;
  receive(reply: Reply): void;
  /** Sends a request with all that the user has done, for a host that does not reply unasked. */
  ask(): void;
  destroy(): void;
}

export type ComponentClass = new (root: HTMLElement, Plotly: unknown, send: (request: Request) => void, host: Host) => Component;

/** The Lab or a lesson, as one stop of a lecture. */
export interface StopComponent extends Component {
  /** Called once, before any reply. */
  takeStop(stop: StopOutline, click: number): void;
  /** False if the presenter has gone to another part of the lesson. */
  showClick(click: number): boolean;
  readonly isDrawn: boolean;
}

declare global {
  interface Window {
    Plotly: {
      react(element: Element, data: object[], layout: object, config: object): void;
      toImage(figure: object, options: object): Promise<string>;
    };
  }
}
