// Groups routes by the start of their paths.

import type { Route } from "./api";

/** A group with more routes than this is divided by the next part of their paths. */
const largest = 30;

const segments = (route: Route) => route.path.split("/").filter(Boolean);

/** Returns each prefix with its routes, in their order. A route that would be alone stays with the prefix above it. */
export function byPrefix(routes: Route[], above: string[] = []): [prefix: string, routes: Route[]][] {
  const groups = new Map<string, Route[]>();
  for (const route of routes) {
    const next = segments(route)[above.length] ?? "";
    if (!groups.get(next)?.push(route)) groups.set(next, [route]);
  }
  const deeper = [...groups].filter(([next, group]) => next !== "" && group.length > 1);
  const taken = new Set(deeper.flatMap(([, group]) => group));
  const own = routes.filter((route) => !taken.has(route));
  const whole = (group: Route[], parts: string[]): ReturnType<typeof byPrefix> =>
    group.length > 0 ? [[`/${parts.join("/")}`, group]] : [];
  return [...whole(own, above), ...deeper.flatMap(([next, group]) => (group.length > largest ? byPrefix : whole)(group, [...above, next]))];
}
