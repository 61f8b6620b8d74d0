// Keeps the tabs in step with the server, which holds the unsaved text.

import { connection } from "../connection.ts";
import { keep, keysOf, recall } from "../storage.ts";
import type { FileNews, Tab } from "./tab.ts";

const PAUSE_MILLISECONDS = 120;
const RETRY_MILLISECONDS = 1000;
const UNSENT = "scathe unsent ";
const SILENT = "The workbench is not answering, so this is not saved yet.";
const KEPT_HERE = "Your text is kept in this browser until it does.";

interface Change {
  file: string;
  text: string;
  after: string;
  writer: string;
}

export interface Outcome {
  refusal?: string;
  code?: string;
  place?: string | null;
}

interface News extends Outcome {
  taken: Record<string, string>;
  trouble: string | null;
  files: FileNews[];
}

export class Files {
  tabs: Tab[] = [];
  /** Why unsaved text is less safe than it should be. */
  trouble = "";
  /** Whether closing the window would lose something. */
  isAtRisk = false;
  #writer = crypto.getRandomValues(new Uint32Array(2)).join("");
  #queue: Promise<unknown> = Promise.resolve();
  #timer?: ReturnType<typeof setTimeout>;
  // What a window that has since closed typed, but never got to the server.
  #orphans = keysOf("localStorage").filter((key) => key.startsWith(UNSENT));

  constructor(
    readonly base: string,
    private makeTab: (news: FileNews) => Tab,
    private onNews: (hasSent: boolean) => void,
  ) {}

  typed(tab: Tab) {
    this.#backUp(tab);
    if (tab.isUnsent) this.#syncIn(PAUSE_MILLISECONDS);
  }

  async flush() {
    await (this.tabs.some((tab) => tab.isUnsent) ? this.send("sync") : this.#queue);
  }

  /** Does a command, after handing over whatever has been typed. It never rejects. */
  send(command: string, details: object = {}): Promise<Outcome> {
    const outcome = this.#queue.then(() => this.#exchange(command, details)).catch((error) => {
      const isSilent = !(error instanceof Refused);
      this.trouble = isSilent ? `${SILENT} ${this.isAtRisk ? "" : KEPT_HERE}` : error.message;
      if (isSilent) this.#syncIn(RETRY_MILLISECONDS);
      this.onNews(false);
      return {};
    });
    return this.#queue = outcome;
  }

  /** One of the `QUESTIONS` in `web/editor/language.py`, about a tab's text as it is now. */
  ask<Answer>(name: string, tab: Tab, offset: number): Promise<Partial<Answer> & Outcome> {
    const sent = { file: tab.news.id, text: tab.view.state.doc.toString(), offset };
    return this.#post<Partial<Answer>>(`ask/${name}`, sent).catch(() => ({}));
  }

  #syncIn(milliseconds: number) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send("sync"), milliseconds);
  }

  #change(tab: Tab): Change {
    const text = tab.view.state.doc.toString();
    return { file: tab.news.id, text, after: tab.version, writer: this.#writer };
  }

  #backUp(tab: Tab) {
    const key = `${UNSENT}${tab.news.id} ${this.#writer}`;
    const isKept = keep("localStorage", key, tab.isUnsent ? this.#change(tab) : undefined);
    this.isAtRisk = !isKept && this.tabs.some((each) => each.isUnsent);
  }

  async #exchange(command: string, details: object): Promise<Outcome> {
    clearTimeout(this.#timer);
    const sent = this.tabs.filter((tab) => tab.isUnsent).map((tab) =>
      [tab, tab.view.state.doc] as const
    );
    const orphans = this.#orphans.flatMap((key) => recall<Change>("localStorage", key) ?? []);
    const changes = [...orphans, ...sent.map(([tab]) => this.#change(tab))];
    const known = Object.fromEntries(this.tabs.map((tab) => [tab.news.id, tab.version]));
    const news = await this.#post<News>(`do/${command}`, { ...details, changes, known });
    for (const { file, writer } of orphans) {
      if (file in news.taken) keep("localStorage", `${UNSENT}${file} ${writer}`);
    }
    this.#orphans = [];
    for (const [tab, text] of sent.filter(([tab]) => tab.news.id in news.taken)) {
      [tab.agreed, tab.version] = [text, news.taken[tab.news.id]];
      this.typed(tab);
    }
    this.#take(news.files);
    this.trouble = news.trouble
      ? `Unsaved text will not outlast the workbench. ${news.trouble}`
      : "";
    if (command === "sync") this.trouble ||= news.refusal ?? "";
    this.onNews(changes.length > 0 || command !== "sync");
    return news;
  }

  #take(files: FileNews[]) {
    const old = new Map(this.tabs.map((tab) => [tab.news.id, tab]));
    this.tabs = files.map((news) => {
      const tab = old.get(news.id) ?? this.makeTab(news);
      old.delete(news.id);
      tab.take(news);
      return tab;
    });
    for (const tab of old.values()) {
      if (tab.isUnsent) this.tabs.push(tab);
      else tab.view.destroy();
    }
  }

  async #post<Answer>(path: string, sent: object): Promise<Answer> {
    const body = new Blob([JSON.stringify(sent)], { type: "application/json" });
    const { mostBytes, tooLarge } = document.body.dataset;
    if (body.size > Number(mostBytes)) throw new Refused(tooLarge);
    const reply = await connection.request(`${this.base}/${path}`, body);
    if (reply.status !== 200) throw new Error(`status ${reply.status}`);
    return JSON.parse(await reply.body.text());
  }
}

/** Trying again would not help. */
class Refused extends Error {}
