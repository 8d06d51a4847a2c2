// Double-taps each control of a screen, with the taps 225 ms apart, and says what each tap did.
// Requests and links are counted but held back, so the screen stays up for the next control.
async () => {
  const [send, done, results] = [fetch, [], []];
  const question = document.querySelector("dialog[data-sure]");

  window.fetch = async (url, request) => {
    if (url.startsWith("/events")) return send(url, request);
    const harmless = request?.body === '{"do":"hurry"}' || url.startsWith("/parents/pass");
    if (!harmless) done.push("request");
    return new Response(null, { status: url.startsWith("/tap") ? 204 : 500 });
  };
  const holdBack = (event) => {
    if (!event.target.closest("a, input") || event.defaultPrevented) return;
    event.preventDefault();
    done.push("link");
  };
  addEventListener("click", holdBack);

  const pressed = () => [...document.querySelectorAll("[aria-pressed]")].map((each) => each.ariaPressed).join();
  const soon = (target, type) => new Promise((go) => target.addEventListener(type, go, { once: true }));

  async function tap(target, gap) {
    const [wasPressed, wasOpen] = [pressed(), question.open];
    window.tapGap = gap;
    target.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }));
    if (wasOpen && !question.open) await soon(question, "close");
    await scheduler.postTask(() => {});
    if (question.open && !wasOpen) done.push("question");
    if (pressed() !== wasPressed) done.push("switch");
    return done.splice(0).length;
  }

  /** After a tap that raises a question, the second lands on Yes. */
  async function doubleTap(control) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const yes = question.querySelector("[value=yes]");
    const under = () => (question.open ? yes : document.elementFromPoint(x + width / 2, y + height / 2));
    const name = control.ariaLabel ?? control.textContent.trim();
    const [disabled, again] = [control.ariaDisabled === "true", control.matches("[data-place][aria-pressed=true]")];
    const [quick, chosen] = [control.matches("[data-quick]"), control.matches("[data-player][aria-pressed=true]")];
    const local = control.matches("[data-do=hurry], [data-do=list], .picker form button, [data-add], .cross, .trial, .again, .approval button");
    if (local) return; // These send nothing that lasts, and some would take the screen away.
    const first = await tap(control, 1000);
    results.push({ name, idle: disabled || again || chosen, first, second: quick ? 0 : await tap(under() ?? control, 225) });
    if (question.open) await doubleTap(yes);
  }

  const controls = () => {
    const screen = document.querySelector("dialog[open]") ?? document.querySelector("main");
    const shown = [...screen.querySelectorAll("button, a, [type=file]")].filter((each) => each.checkVisibility({ visibilityProperty: true }));
    const refusing = shown.filter((each) => each.matches("[data-cell][aria-disabled=true]"));
    return shown.filter((each) => !refusing.includes(each) || each === refusing[0]); // One stands for all.
  };
  if (question.open) await doubleTap(question.querySelector("[value=yes]"));
  for (let at = 0; controls()[at]; at++) await doubleTap(controls()[at]);

  removeEventListener("click", holdBack);
  [window.fetch, window.tapGap] = [send, 1000];
  return results;
};
