// The types that the site's scripts share with building/pages.py and with the worker.

export interface Files {
  runtime: string;
  bundles: string[];
  bundlesForFiles: string[];
}

export interface Config {
  root: string;
  app: string;
  plotly: string;
  files: Files;
  mostBytes: number;
  /** The names of each lesson's parts. */
  lessons: Record<string, string[]>;
  /** The pages that the menu lists together. */
  sections: Record<string, string[]>;
  /** For each language. */
  words: Record<string, Record<string, string>>;
}

export interface Article {
  html: string;
  /** For each theme, by name. */
  figures: Record<string, Record<string, { data: object[]; layout: object }>>;
}

export interface FromWorker {
  answer?: string;
  error?: string;
}

interface ServiceWorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Response | Promise<Response>): void;
}

/** TypeScript's own type for it cannot be loaded beside the DOM's. */
export interface ServiceWorkerScope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(name: string, listener: (event: ServiceWorkerEvent) => void): void;
}

declare global {
  const KEPT: { version: string; pages: string[]; files: string[] };
}
