// The server's token. It is kept in local storage, which only this origin can read: a cookie would go to every port of the machine.

const key = "jarvis-token";
/** Stands in where the browser allows no storage. */
let held = "";

export function token(): string {
  try {
    return localStorage.getItem(key) ?? held;
  } catch {
    return held;
  }
}

/** Takes the token out of the address, so that no link or bookmark holds it, and trades it for the lasting one. */
export async function signIn(): Promise<void> {
  const given = new URLSearchParams(location.search).get("token");
  if (given === null) return;
  history.replaceState(null, "", location.pathname + location.hash);
  try {
    const response = await fetch("api/token", { headers: { Authorization: `Bearer ${given}` } });
    if (!response.ok) return;
    held = ((await response.json()) as { token: string }).token;
    localStorage.setItem(key, held);
  } catch {
    // The page's first request meets the same failure, and shows it.
  }
}
