// The editor: its tabs, toolbar and notices, in the markup of `templates/editor.html`.

import { startCompletion } from "@codemirror/autocomplete";
import { indentLess, indentMore, redo, undo } from "@codemirror/commands";
import { type Diagnostic, forEachDiagnostic } from "@codemirror/lint";
import { openSearchPanel } from "@codemirror/search";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { refresh } from "../page.ts";
import { keep, recall } from "../storage.ts";
import { Versions } from "./conflict.ts";
import { Files, type Outcome } from "./files.ts";
import type { Note } from "./language.ts";
import { moveTo } from "./places.ts";
import { setup } from "./setup.ts";
import { type FileNews, Tab } from "./tab.ts";

const HINT = "Escape and then Tab leaves the text.";
const LAST_PLACE = "scathe place";
const KEYS = {
  "F2": "rename",
  "F8": "problem",
  "F12": "definition",
  "Shift-F12": "use",
  "Mod-.": "fix",
  "Mod-i": "explain",
  "Alt-n": "adding",
  "Alt-PageDown": "next",
  "Alt-PageUp": "previous",
};

export class Panel {
  readonly files: Files;
  #tab?: Tab;
  #root: ShadowRoot;
  #versions: Versions;
  #buttons = new WeakMap<Tab, HTMLButtonElement>();
  #hasNote = false; // the foot shows an answer, until the cursor moves
  #advice = ""; // what to do with the entry that was last added

  /** What a key, or a button with `data-do`, does to the tab on show. */
  readonly actions: Record<string, (tab: Tab) => unknown> = {
    undo: ({ view }) => undo(view),
    redo: ({ view }) => redo(view),
    indent: ({ view }) => indentMore(view),
    outdent: ({ view }) => indentLess(view),
    suggest: ({ view }) => startCompletion(view),
    find: ({ view }) => openSearchPanel(view),
    explain: () => this.#explain(),
    definition: () => this.#jump("definition"),
    use: () => this.#jump("next-use"),
    rename: () => this.#offerRename(),
    adding: () => this.#offerOwn() || this.#showKinds(this.#part("kinds").hidden !== false),
    cancel: () => this.#part("rename").hidden = true,
    problem: (tab) => this.#nextProblem(tab),
    fix: ({ view }) => this.#problemHere()?.actions?.[0]?.apply(view, 0, 0),
    next: () => this.#step(1).view.focus(),
    previous: () => this.#step(-1).view.focus(),
  };

  constructor(readonly element: HTMLElement, private base: string) {
    this.#root = this.#part("text").attachShadow({ mode: "open" });
    this.#versions = new Versions(this.#part("versions"));
    this.files = new Files(base, (news) => this.#makeTab(news), (hasSent) => {
      this.#draw();
      if (hasSent) refresh();
    });
    element.addEventListener("click", (event) => this.#click(event));
    this.#part("rename").addEventListener("submit", (event) => this.#rename(event));
    this.#part("rename").addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.act("cancel");
    });
    this.#part("kinds").addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.act("adding");
    });
    this.#part("tabs").addEventListener("keydown", ({ key }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (by) this.#buttons.get(this.#step(by))!.focus();
    });
  }

  /** Fetches the files, and goes back to where this window last was in them. */
  async load() {
    const last = recall<string>("sessionStorage", LAST_PLACE);
    await this.files.send("sync");
    if (last) this.goTo(last);
  }

  reveal(place: string) {
    this.goTo(place);
    this.#tab?.view.focus();
  }

  /** One of the `COMMANDS` in `web/views/edit.py`. Gives whether it was done. */
  async command(name: string, details: object = {}): Promise<boolean> {
    const { news, view } = this.#tab!;
    const offset = view.state.selection.main.head;
    const sent = { file: news.id, offset, rival: news.rival?.version, ...details };
    const outcome = await this.files.send(name, sent);
    if (outcome.place) this.reveal(outcome.place);
    this.#refuse(outcome);
    return !outcome.refusal;
  }

  #part = (name: string) => this.element.querySelector<HTMLElement>(`#edit-${name}`)!;

  #makeTab(news: FileNews): Tab {
    const { keywords, prose } = this.element.dataset;
    const words = { keywords: keywords!.split(" "), prose: prose!.split(" ") };
    const tab: Tab = new Tab(news, [
      keymap.of(
        Object.entries(KEYS).map(([key, name]) => ({ key, run: () => (this.act(name), true) })),
      ),
      setup(news.name, words, (name, offset) => this.files.ask(name, tab, offset)),
      EditorView.updateListener.of((update) => this.#updated(tab, update)),
      EditorView.domEventHandlers({
        beforeinput: () => this.#offerOwn(),
        paste: () => this.#offerOwn(),
        click: (event) => {
          if (event.ctrlKey || event.metaKey) this.act("definition");
        },
      }),
    ], this.#root);
    const button = Object.assign(document.createElement("button"), { role: "tab" });
    button.addEventListener("click", () => {
      this.#select(tab);
      tab.view.focus();
    });
    this.#buttons.set(tab, button);
    return tab;
  }

  #updated(tab: Tab, update: ViewUpdate) {
    if (update.docChanged) this.files.typed(tab);
    if (tab !== this.#tab || !update.transactions.length) return;
    const { head } = update.state.selection.main;
    if (update.docChanged || update.selectionSet) {
      this.#hasNote = false;
      if (update.transactions.some((each) => each.isUserEvent("select"))) this.#advice = "";
      keep("sessionStorage", LAST_PLACE, `file=${tab.news.id}&select=${head}`);
    }
    if (
      update.transactions.some((each) => each.isUserEvent("input") || each.isUserEvent("delete"))
    ) {
      this.#refuse({});
      if (/(\w\(|,)$/.test(update.state.sliceDoc(Math.max(0, head - 2), head))) this.#showCall();
    }
    this.#drawState();
    this.#drawFoot();
  }

  #click(event: MouseEvent) {
    const button = (event.target as Element).closest("button");
    const { do: action, command } = button?.dataset ?? {};
    if (action) this.act(action);
    if (command && this.#tab) {
      this.#showKinds(false);
      this.#tab.view.focus();
      this.command(command, { value: button!.value });
    }
  }

  act(name: string) {
    if (!this.#tab) return;
    this.#tab.view.focus();
    this.actions[name]?.(this.#tab);
  }

  #ask<Answer>(name: string) {
    return this.files.ask<Answer>(name, this.#tab!, this.#tab!.view.state.selection.main.head);
  }

  async #explain() {
    const { state } = this.#tab!.view;
    const { head } = state.selection.main;
    // A cursor at the end of a word means that word.
    const offset = Math.max(0, head - Number(state.wordAt(head)?.to === head));
    const { heading, lines } = await this.files.ask<Note>("hover", this.#tab!, offset);
    this.#say([heading, ...lines ?? []].filter(Boolean).join("\n") || "Nothing is known of this.");
  }

  async #showCall() {
    const { forms } = await this.#ask<{ forms: string[] }>("call");
    if (forms?.length) this.#say(forms.join("\n"));
  }

  async #jump(question: string) {
    await this.files.flush();
    const { place, note, refusal } = await this.#ask<{ note: string }>(question);
    if (place) this.reveal(place);
    if (note || refusal) this.#say(note ?? refusal!);
  }

  async #offerRename() {
    const { name, refusal } = await this.#ask<{ name: string }>("renamable");
    if (!name) return this.#say(refusal ?? "");
    this.#part("rename").hidden = false;
    const field = Object.assign(this.#part("rename").querySelector("input")!, { value: name });
    field.focus();
    field.select();
  }

  async #rename(event: SubmitEvent) {
    event.preventDefault();
    const name = this.#part("rename").querySelector("input")!.value.trim();
    if (await this.command("rename", { name })) this.act("cancel");
  }

  /** After the last in this file comes the first in the next that has any. */
  #nextProblem(tab: Tab) {
    const { tabs } = this.files;
    const at = tabs.indexOf(tab);
    const starts = (each: Tab, after = -1) =>
      problemsOf(each).filter(({ from }) => from > after).map(({ from }) => [each, from] as const);
    const [next] = [
      ...starts(tab, tab.view.state.selection.main.head),
      ...[...tabs.slice(at + 1), ...tabs.slice(0, at + 1)].flatMap((each) => starts(each)),
    ];
    if (next) this.reveal(`file=${next[0].news.id}&select=${next[1]}`);
    else this.#say("There are no problems.");
  }

  /** The one under the cursor, or else the first on its line. */
  #problemHere(): Diagnostic | undefined {
    const { doc, selection: { main: { head } } } = this.#tab!.view.state;
    const [line, all] = [doc.lineAt(head), problemsOf(this.#tab!)];
    return all.find(({ from, to }) => from <= head && head <= to) ??
      all.find(({ from }) => line.from <= from && from <= line.to);
  }

  goTo(place: string) {
    const query = new URLSearchParams(place);
    const tab = this.files.tabs.find(({ news }) => news.id === query.get("file"));
    if (!tab) return;
    this.#select(tab);
    this.#advice = query.get("advice") ?? "";
    moveTo(tab.view, query);
  }

  #showKinds(isShown: boolean) {
    this.#part("kinds").hidden = !isShown;
    this.#part("add").ariaExpanded = String(isShown);
    if (isShown) this.#part("kinds").querySelector("button")!.focus();
  }

  /** A try at changing a bundled game leads to the ways to make it one's own. */
  #offerOwn(): boolean {
    const offer = this.#part("locked").querySelector<HTMLElement>(".owning");
    offer?.focus();
    return Boolean(offer);
  }

  #step(by: number): Tab {
    const { tabs } = this.files;
    return this.#select(tabs.at((tabs.indexOf(this.#tab!) + by) % tabs.length)!);
  }

  #select(tab: Tab): Tab {
    if (tab === this.#tab) return tab;
    [this.#tab, this.#hasNote, this.#part("rename").hidden] = [tab, false, true];
    keep("sessionStorage", LAST_PLACE, `file=${tab.news.id}`);
    this.#draw();
    tab.view.dispatch({ scrollIntoView: true });
    this.#buttons.get(tab)!.scrollIntoView({ block: "nearest", inline: "nearest" });
    return tab;
  }

  #say(note: string) {
    this.#hasNote = true;
    this.#part("note").textContent = note;
    this.#part("fix").hidden = this.#part("help").hidden = true;
  }

  #refuse({ refusal, code }: Outcome) {
    const notice = this.#part("refusal");
    notice.hidden = !refusal;
    notice.querySelector("span")!.textContent = refusal ?? "";
    notice.querySelector("button")!.hidden = code !== "encoding";
  }

  #draw() {
    const { tabs, trouble } = this.files;
    Object.assign(this.#part("trouble"), { hidden: !trouble, textContent: trouble });
    if (!this.#tab || !tabs.includes(this.#tab)) this.#tab = tabs[0];
    if (!this.#tab) return;
    const buttons = tabs.map((tab) => this.#buttons.get(tab)!);
    const strip = this.#part("tabs");
    const isSame = buttons.length === strip.children.length &&
      buttons.every((button, at) => strip.children[at] === button);
    if (!isSame) strip.replaceChildren(...buttons);
    for (const tab of tabs) {
      // CodeMirror's own `display` is marked as important.
      tab.view.dom.style.setProperty("display", tab === this.#tab ? "" : "none", "important");
    }
    const { locked, rival } = this.#tab.news;
    this.#part("locked").hidden = !locked;
    this.#part("why").textContent = locked;
    this.#part("conflict").hidden = !rival;
    this.#part("where").textContent = rival?.isOnDisk ? "on disk" : "in another tab";
    this.#versions.show(this.#tab);
    this.#drawState();
    this.#drawFoot();
  }

  #drawState() {
    const isUnsaved = (tab: Tab) => tab.isUnsent || tab.news.isUnsaved;
    for (const tab of this.files.tabs) {
      const button = this.#buttons.get(tab)!;
      const { name, locked, problems, rival } = tab.news;
      setText(button, name);
      button.ariaSelected = String(tab === this.#tab);
      button.tabIndex = tab === this.#tab ? 0 : -1;
      button.classList.toggle("unsaved", isUnsaved(tab));
      button.classList.toggle("locked", Boolean(locked));
      const hasError = problems.some(({ severity }) => severity === "error");
      button.classList.toggle("faulty", hasError || Boolean(rival));
    }
    setText(this.#part("state"), this.files.tabs.some(isUnsaved) ? "Unsaved" : "Saved");
    this.#part("revert").toggleAttribute("disabled", !isUnsaved(this.#tab!));
  }

  #drawFoot() {
    if (this.#hasNote) return;
    // A new entry is as yet unused, and the advice says how to use it.
    const here = this.#problemHere();
    const problem = this.#advice && here?.severity !== "error" ? undefined : here;
    setText(this.#part("note"), problem?.message ?? (this.#advice || HINT));
    const href = `${this.base.replace(/edit$/, "manual")}/code/${problem?.source}`;
    this.#part("help").setAttribute("href", `${href}#code-${problem?.source}`);
    this.#part("help").hidden = !problem;
    const [fix] = problem?.actions ?? [];
    Object.assign(this.#part("fix"), { hidden: !fix, textContent: fix?.name ?? "" });
  }
}

function problemsOf({ view }: Tab): Diagnostic[] {
  const found: Diagnostic[] = [];
  forEachDiagnostic(view.state, (problem, from, to) => found.push({ ...problem, from, to }));
  return found;
}

// A screen reader reads a status out whenever it is set.
function setText(element: Element, text: string) {
  if (element.textContent !== text) element.textContent = text;
}
