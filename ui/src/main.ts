// The page: its URL, its bar, loading the view that the state names, and following the index.

import { type Entry, type Failure, Latest, type Meta, asFailure, edition, get, relations } from "./api";
import { Changes } from "./changes";
import { byID, h } from "./dom";
import { Explorer } from "./explorer";
import { resizable } from "./grip";
import { answered, noSource, notice, refused } from "./health";
import { listen } from "./keys";
import type { Offer } from "./overviews";
import { Panel } from "./panel";
import { Picker } from "./picker";
import { Repositories } from "./repositories";
import { Routes } from "./routes";
import { Search } from "./search";
import { type Host, type Page, type State, format, pages, parse } from "./state";
import { followScheme } from "./theme";
import { signIn } from "./token";

const [pollEvery, pollRepositoriesEvery] = [1000, 3000];
/** Browsers limit how often the URL may be rewritten, and a drag would do it for each frame. */
const urlPause = 150;

const newStep = () => String(Math.random());

class App implements Host {
  state = parse(location.hash);

  private readonly explorer = new Explorer(this);
  private readonly routes = new Routes(this);
  private readonly changes = new Changes(this);
  private readonly repositories = new Repositories(byID("repositories"));
  private readonly panel = new Panel(byID("panel"), this);
  private readonly picker = new Picker(byID("repo"), (repo) => {
    this.change({ ...parse(""), repo, page: this.state.page === "repositories" ? "layers" : this.state.page });
  });
  private readonly search = new Search(byID("search"), byID("results"), {
    repo: () => this.state.repo,
    highlight: (q) => q !== this.state.q && this.change({ q }, false),
    jump: (entry) => this.jump(entry),
    list: () => {
      byID("panel").focus();
      this.change({ select: "", line: 0 });
    },
    leave: () => byID("canvas").focus(),
  });
  private readonly latest = new Latest();
  /** Names the present entry of the browser's history. */
  private step = newStep();
  private urlTimer = 0;
  private busy = false;
  /** The page and the repository that are on the screen, and the snapshot of that, which is "" after a failure. */
  private shown = { view: "", stamp: "" };
  private focused: Element | undefined;

  start(): void {
    const { explorer } = this;
    const click = (id: string, action: () => void) => byID(id).addEventListener("click", action);
    for (const page of pages) click(`to-${page}`, () => this.turnTo(page));
    for (const relation of relations) {
      click(`edges-${relation}`, () => {
        this.change({ hide: relations.filter((other) => this.state.hide.includes(other) !== (other === relation)) }, false);
      });
    }
    click("dead", () => this.change({ dead: !this.state.dead }));
    click("closer", () => explorer.look(explorer.stage.closer(1.5)));
    click("further", () => explorer.look(explorer.stage.closer(1 / 1.5)));
    click("fit", () => explorer.fit());
    click("help", () => byID<HTMLDialogElement>("keys").showModal());
    listen(this, explorer);
    resizable(byID("grip"), byID("panel"));
    addEventListener("focusin", (event) => (this.focused = event.target as Element));
    byID("repo").addEventListener("focus", () => void this.picker.refresh());
    addEventListener("popstate", (event) => {
      clearTimeout(this.urlTimer);
      [this.state, this.step] = [parse(location.hash), (event.state as string | null) ?? newStep()];
      this.change({}, false);
    });
    followScheme(byID("theme"), () => explorer.stage.restyle());
    this.change({}, false);
    void this.picker.refresh();
    void this.poll();
  }

  record(change: Partial<State>, step: boolean): void {
    const write = () => history.replaceState(this.step, "", format(this.state));
    clearTimeout(this.urlTimer);
    if (step) write();
    this.state = { ...this.state, ...change };
    if (step) history.pushState((this.step = newStep()), "", format(this.state));
    else if ("repo" in change) write();
    else this.urlTimer = window.setTimeout(write, urlPause);
    this.reflect();
  }

  change(change: Partial<State>, step = true): void {
    this.record(change, step);
    void this.refresh();
  }

  jump(entry: Entry): void {
    this.explorer.jump(entry);
  }

  /** The selection goes along from one picture to another. */
  private turnTo(page: Page): void {
    if (page === this.state.page) return;
    const pictures = page !== "routes" && page !== "changes";
    this.explorer.aimAt(pictures ? this.state.select : "");
    this.change({ page, camera: undefined, ...(!pictures && { select: "", line: 0 }) });
  }

  private reflect(): void {
    const { page, repo, select, hide, dead, q } = this.state;
    if (document.body.dataset["page"] !== page) document.body.dataset["page"] = page;
    for (const other of pages) byID(`to-${other}`).ariaPressed = String(other === page);
    for (const relation of relations) byID(`edges-${relation}`).ariaPressed = String(!hide.includes(relation));
    byID("dead").ariaPressed = String(dead);
    byID("side").hidden = page === "repositories" || (!select && (page === "routes" || page === "changes"));
    this.search.reflect(q);
    this.picker.show(repo);
  }

  private view(): string {
    return `${this.state.page} ${this.state.repo}`;
  }

  private setBusy(busy: boolean): void {
    byID("main").ariaBusy = String((this.busy = busy));
  }

  private async refresh(quietly = false): Promise<void> {
    if (!quietly) this.setBusy(true);
    // What is still on the screen must not pass for the view that was asked for.
    byID("main").classList.toggle("outdated", !quietly && this.shown.view !== this.view());
    await this.latest.run(
      async (signal) => {
        const recovering = this.shown.view && !this.shown.stamp;
        const stamp = await this.load(signal);
        signal.throwIfAborted();
        this.shown = { view: this.view(), stamp };
        if (recovering) void this.picker.refresh();
        this.finish();
      },
      (failure) => {
        this.fail(failure);
        this.finish();
      },
    );
  }

  /** Ends a load. If what had the focus has gone, the view takes it. */
  private finish(): void {
    this.setBusy(false);
    byID("main").classList.remove("outdated");
    if (!this.focused || this.focused.checkVisibility({ visibilityProperty: true })) return;
    const homes = document.querySelectorAll<HTMLElement>('#canvas, .route[tabindex="0"]');
    ([...homes].find((home) => home.checkVisibility({ visibilityProperty: true })) ?? byID(`to-${this.state.page}`)).focus();
  }

  /** Shows the state, and returns what a poll will find for as long as nothing changes. */
  private async load(signal: AbortSignal): Promise<string> {
    const { page } = this.state;
    if (page === "repositories") {
      const loading = this.repositories.load(signal);
      if (this.shown.stamp) notice();
      this.picker.list(await loading);
      if (!this.state.repo) await this.nameHome();
      document.title = "Repositories · jarvis";
      notice();
      answered();
      return page;
    }
    const review = page === "changes" ? await this.changes.load(signal) : undefined;
    const { meta, offer }: { meta: Meta; offer: Offer } =
      page === "routes" ? { meta: await this.routes.load(signal), offer: {} } : await this.explorer.load(signal, review?.lists.routes);
    signal.throwIfAborted();
    if (this.state.repo !== meta.repo) this.record({ repo: meta.repo }, false);
    document.title = `${meta.repo} · jarvis`;
    answered(meta);
    if (review?.files === 0) notice("No changes", h("p", {}, "Edit a file, or compare with an earlier commit or another branch."));
    else if (meta.sourceFiles === 0) noSource(meta);
    else notice();
    if (!byID("side").hidden) await this.panel.show(this.step, meta, offer);
    return edition(meta) + (review?.commit ?? "");
  }

  /** Puts the server's own repository in the URL, if it has one. */
  private async nameHome(): Promise<void> {
    const status = await get("status", {}).catch(() => undefined);
    if (status?.repo && !this.state.repo) this.record({ repo: status.repo }, false);
  }

  private fail(failure: Failure): void {
    const { page, repo } = this.state;
    const stands = this.shown.view === this.view();
    this.shown.stamp = "";
    if (page === "changes" && (failure.code !== "offline" || !stands)) this.changes.fail(failure);
    if (page !== "changes" || failure.code !== "invalid") return void refused(failure, repo, stands, () => !this.shown.stamp);
    answered(); // the base is at fault, and the server is well
    notice("There is no review to draw");
  }

  private async poll(): Promise<void> {
    for (;;) {
      await new Promise((wake) =>
        setTimeout(wake, this.state.page === "repositories" && this.shown.stamp ? pollRepositoriesEvery : pollEvery),
      );
      if (!document.hidden && !this.busy) await this.catchUp();
    }
  }

  private async catchUp(): Promise<void> {
    const { state, shown } = this;
    if (!shown.stamp || state.page === "repositories") return this.refresh(true);
    const overtaken = () => this.busy || this.shown !== shown;
    try {
      const { meta, commit } =
        state.page === "changes" ? await this.changes.peek() : { meta: await get("meta", { repo: state.repo }), commit: "" };
      if (overtaken()) return;
      if (edition(meta) + commit === shown.stamp) answered(meta);
      else await this.refresh();
    } catch (error) {
      if (!overtaken()) this.fail(asFailure(error));
    }
  }
}

void signIn().then(() => new App().start());
