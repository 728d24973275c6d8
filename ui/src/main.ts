// The page: its URL, its bar, its keys, and following the index.

import { type Failure, type Meta, asFailure, edition, get, relations } from "./api";
import { type Child, byID, count, h, put } from "./dom";
import { Explorer, type Host } from "./explorer";
import { Repositories, progress } from "./repositories";
import { Search } from "./search";
import { type Page, type State, format, pages, parse } from "./state";
import { followScheme } from "./theme";
import { signIn } from "./token";

const pollEvery = { graph: 1000, modules: 1000, repositories: 3000 };
/** Browsers limit how often the URL may be rewritten, and a drag would do it for each frame. */
const urlPause = 150;

const code = (text: string) => h("code", {}, text);

class App implements Host {
  state = parse(location.hash);

  private readonly explorer = new Explorer(this);
  private readonly repositories = new Repositories(byID("repositories"));
  private readonly picker = byID<HTMLSelectElement>("repo");
  private readonly search = new Search(byID("search"), byID("results"), {
    repo: () => this.state.repo,
    highlight: (q) => q !== this.state.q && this.explorer.change({ q }, false),
    jump: (entry) => this.explorer.jump(entry),
    leave: () => byID("canvas").focus(),
  });
  private urlTimer = 0;
  private listed = "";

  start(): void {
    const click = (id: string, action: () => void) => byID(id).addEventListener("click", action);
    for (const page of pages) click(`to-${page}`, () => this.turnTo(page));
    for (const relation of relations) {
      click(`edges-${relation}`, () => {
        const hide = relations.filter((other) => this.state.hide.includes(other) !== (other === relation));
        this.explorer.change({ hide }, false);
      });
    }
    click("dead", () => this.explorer.change({ dead: !this.state.dead }));
    click("closer", () => this.explorer.look(this.explorer.stage.closer(1.5)));
    click("further", () => this.explorer.look(this.explorer.stage.closer(1 / 1.5)));
    click("fit", () => this.explorer.look(undefined));
    click("help", () => byID<HTMLDialogElement>("keys").showModal());
    this.picker.addEventListener("change", () => this.choose(this.picker.value));
    addEventListener("keydown", (event) => this.key(event));
    addEventListener("popstate", () => {
      clearTimeout(this.urlTimer);
      this.state = parse(location.hash);
      this.render();
    });
    followScheme(byID("theme"), () => this.explorer.stage.restyle());
    this.render();
    this.poll();
  }

  record(change: Partial<State>, step: boolean): void {
    const write = () => history.replaceState(null, "", format(this.state));
    clearTimeout(this.urlTimer);
    if (step) write();
    this.state = { ...this.state, ...change };
    if (step) history.pushState(null, "", format(this.state));
    else this.urlTimer = window.setTimeout(write, urlPause);
    this.reflect();
  }

  shown(meta: Meta): void {
    document.title = `${meta.repo} · jarvis`;
    this.light(meta);
    if (this.listed !== meta.repo) void this.listRepositories(meta.repo);
    if (meta.sourceFiles > 0) return this.notice();
    this.notice(
      "No source files yet",
      h("p", {}, `The index of ${meta.root} has ${count(meta.files, "file")}, and none is in a language that jarvis parses.`),
      h("p", {}, "Add code and it appears here. For another folder, run ", code("jarvis serve --repo FOLDER"), "."),
    );
  }

  failed(failure: Failure): void {
    this.explorer.edition = "";
    if (failure.code === "offline") return this.signal("offline", "The server does not answer: run jarvis serve again");
    if (failure.code === "unauthorized") {
      this.signal("locked", failure.message);
      return this.notice("This page needs the server's token", h("p", {}, "Open the address that ", code("jarvis serve"), " printed."));
    }
    this.signal(failure.code === "indexing" ? "indexing" : "no index", failure.message);
    if (failure.code === "indexing") return void this.showProgress();
    void this.listRepositories("");
    this.notice(
      "There is nothing to show",
      h("p", {}, failure.message),
      h("p", {}, "Run ", code("jarvis serve"), " in a project's folder, or ", code("jarvis index FOLDER"), " and choose it above."),
    );
  }

  private async showProgress(): Promise<void> {
    const status = await get("status", { repo: this.state.repo }).catch(() => undefined);
    if (this.explorer.edition) return;
    void this.listRepositories(status?.repo ?? "");
    this.notice(
      "Reading the code",
      h("p", {}, status?.indexing ? progress(status.indexing) : "The picture appears when the index is ready."),
    );
  }

  private notice(title?: string, ...body: Child[]): void {
    put(byID("notice"), title && h("h2", {}, title), ...body);
    byID("notice").hidden = !title;
  }

  private light({ freshness, pendingFiles }: Meta): void {
    if (freshness === "fresh") this.signal("live", "The page shows the working tree, and follows edits");
    else this.signal(freshness === "stale" ? "stale" : "checking", `${count(pendingFiles, "file")} known to have changed`);
  }

  private signal(text: string, title: string): void {
    const light = byID("freshness");
    if (light.textContent !== text) light.textContent = light.dataset["is"] = text;
    light.title = title;
  }

  private async listRepositories(current: string): Promise<void> {
    this.listed = current;
    const { repos = [] } = (await get("repos", {}).catch(() => undefined)) ?? {}; // the light says so if the server is gone
    const slugs = [...new Set([current, ...repos.map((status) => status.repo)])].sort();
    if (this.listed !== current) return;
    if (slugs.join() !== [...this.picker.options].map((option) => option.value).join()) {
      put(this.picker, ...slugs.map((slug) => h("option", { value: slug, disabled: !slug }, slug || "Choose a repository")));
    }
    this.picker.value = current;
  }

  private choose(repo: string): void {
    this.record({ ...parse(""), repo, page: this.state.page === "modules" ? "modules" : "graph" }, true);
    this.render();
  }

  private turnTo(page: Page): void {
    if (page === this.state.page) return;
    if (page !== "repositories") return this.explorer.change({ page, camera: undefined }, true, this.state.select);
    this.record({ page }, true);
    this.render();
  }

  private reflect(): void {
    const { page, hide, dead, q } = this.state;
    document.body.dataset["page"] = page;
    for (const other of pages) byID(`to-${other}`).ariaPressed = String(other === page);
    for (const relation of relations) byID(`edges-${relation}`).ariaPressed = String(!hide.includes(relation));
    byID("dead").ariaPressed = String(dead);
    byID("directions").hidden = !this.state.select;
    this.search.reflect(q);
  }

  private render(): void {
    this.reflect();
    if (this.state.page !== "repositories") return void this.explorer.refresh();
    this.explorer.cancel();
    void this.listRepositories(this.listed);
    void this.catchUp();
  }

  private poll(): void {
    const next = async () => {
      if (!document.hidden) await this.catchUp();
      this.poll();
    };
    setTimeout(() => void next(), pollEvery[this.state.page]);
  }

  private async catchUp(): Promise<void> {
    const { page, repo } = this.state;
    const overtaken = () => this.explorer.busy || this.state.repo !== repo;
    try {
      if (page === "repositories") {
        await this.repositories.refresh();
        return this.signal("live", "The page follows the indexes");
      }
      if (overtaken()) return;
      const meta = await get("meta", { repo });
      if (overtaken()) return;
      if (edition(meta) === this.explorer.edition) this.light(meta);
      else await this.explorer.refresh();
    } catch (error) {
      if (!overtaken()) this.failed(asFailure(error));
    }
  }

  private key(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select, dialog")) return;
    const { explorer } = this;
    const press = (id: string) => () => byID(id).click();
    const anywhere = { "1": press("to-graph"), "2": press("to-modules"), "3": press("to-repositories"), "?": press("help") };
    const exploring = {
      "/": () => {
        byID("search").focus();
        byID<HTMLInputElement>("search").select();
      },
      d: press("dead"),
      f: press("fit"),
      "+": press("closer"),
      "=": press("closer"),
      "-": press("further"),
      Escape: () => (this.state.select ? explorer.select("") : explorer.change({ q: "" }, false)),
    };
    const onCanvas = {
      ArrowLeft: () => explorer.walk(-1, 0),
      ArrowRight: () => explorer.walk(1, 0),
      ArrowUp: () => explorer.walk(0, -1),
      ArrowDown: () => explorer.walk(0, 1),
      Enter: () => explorer.toggle(this.state.select),
      Backspace: () => explorer.ascend(),
    };
    const keys: Record<string, (() => void) | undefined> = {
      ...anywhere,
      ...(this.state.page !== "repositories" && { ...exploring, ...(target.matches("body, canvas") && onCanvas) }),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]!();
  }
}

void signIn().then(() => new App().start());
