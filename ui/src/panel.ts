// The side panel: what it shows for a state, and the user's place in it, which outlasts an edit and comes back with Back.

import { Latest, type Meta, edition } from "./api";
import { detail } from "./detail";
import { failed, focusIn, h, patch, refocus } from "./dom";
import { Lengths } from "./entries";
import { type Context, type Offer, closer, deadCode, results } from "./overviews";
import type { Host } from "./state";

/** How many of the history's steps keep their place. */
const mostVisits = 200;

interface Visit {
  /** Says what is described. */
  subject: string;
  lengths: Lengths;
  scroll?: number;
  focus: string[];
}

export class Panel {
  private readonly latest = new Latest();
  private readonly visits = new Map<string, Visit>();
  private shown: Visit | undefined;
  private asked: { visit: Visit; meta: Meta; offer: Offer } | undefined;
  /** Stands for all that the content was made from, or is "" if it could not be. */
  private stamp = "";

  constructor(
    private readonly element: HTMLElement,
    private readonly host: Host,
  ) {}

  /** Shows the state. The step names its entry in the browser's history. */
  async show(step: string, meta: Meta, offer: Offer): Promise<void> {
    const { repo, select, line, dead, q } = this.host.state;
    const subject = JSON.stringify([repo, select, line, dead, select ? "" : q.trim()]);
    const known = subject === this.asked?.visit.subject ? this.asked.visit : this.visits.get(step + subject);
    const visit = known ?? { subject, lengths: new Lengths(() => void this.load()), focus: [] };
    this.visits.set(step + subject, visit);
    if (this.visits.size > mostVisits) this.visits.delete(this.visits.keys().next().value!);
    this.asked = { visit, meta, offer };
    if (this.stampOf(this.asked) !== this.stamp) await this.load();
  }

  private stampOf({ visit, meta, offer }: NonNullable<Panel["asked"]>): string {
    return JSON.stringify([visit.subject, edition(meta), offer.open, offer.cycles]);
  }

  private async load(): Promise<void> {
    const asked = this.asked!;
    const { host, element } = this;
    const { select, dead, q } = host.state;
    this.stamp = "";
    await this.latest.run(
      async (signal) => {
        const context: Context = { host, ...asked, lengths: asked.visit.lengths, signal };
        const parts = await (select ? detail : q.trim() ? results : dead ? deadCode : detail)(context);
        signal.throwIfAborted();
        this.fill(asked.visit, parts);
        this.stamp = this.stampOf(asked);
      },
      (failure) => {
        const gone = failure.code === "not_found";
        const alert = failed(failure, gone ? undefined : () => void this.load());
        const read = [...element.children].filter((part) => !part.matches(".failure"));
        this.fill(asked.visit, this.shown === asked.visit && !gone ? [alert, ...read] : [h("header", {}, closer(host)), alert]);
      },
    );
  }

  private fill(visit: Visit, parts: Parameters<typeof patch>[1][]): void {
    const { element, shown } = this;
    const [scroll, focused] = [element.scrollTop, element.contains(document.activeElement)];
    if (shown && shown !== visit) Object.assign(shown, { scroll, focus: focusIn(element) });
    patch(element, ...parts);
    this.shown = visit;
    if (shown === visit) return void (element.scrollTop = scroll);
    element.scrollTop = visit.scroll ?? 0;
    if (visit.scroll === undefined) this.reveal(element.querySelector("mark"));
    if (focused && !refocus(element, [...visit.focus, "title"])) element.focus();
  }

  /** Scrolls, if need be, to the line that was asked for. */
  private reveal(mark: Element | null): void {
    const below = (mark?.getBoundingClientRect().bottom ?? -Infinity) + 60 - this.element.getBoundingClientRect().bottom;
    if (below > 0) this.element.scrollTop += below;
  }
}
