// The handle that resizes the panel, by pointer or by arrow keys. The browser remembers the width.

const [key, narrowest, step] = ["panel-width", 300, 40];

export function resizable(grip: HTMLElement, panel: HTMLElement): void {
  const widest = () => Math.max(innerWidth - 360, narrowest);
  const describe = () =>
    Object.assign(grip, { ariaValueMin: String(narrowest), ariaValueMax: String(widest()), ariaValueNow: String(panel.offsetWidth) });
  const resize = (wanted: number) => {
    const width = String(Math.round(Math.min(Math.max(wanted, narrowest), widest())));
    panel.style.setProperty("--width", `${width}px`);
    localStorage.setItem(key, width);
  };
  grip.addEventListener("pointerdown", (event) => grip.setPointerCapture(event.pointerId));
  grip.addEventListener("pointermove", (event) => grip.hasPointerCapture(event.pointerId) && resize(innerWidth - event.clientX));
  grip.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: step, ArrowRight: -step }[event.key];
    if (by) resize(panel.offsetWidth + by);
  });
  new ResizeObserver(describe).observe(panel);
  describe();
  const kept = Number(localStorage.getItem(key));
  if (kept > 0) panel.style.setProperty("--width", `${kept}px`);
}
