// Finds a control by its words ("Face #2" is the second), or else any text. It finds nothing
// while a request is on its way, or while the page is behind the table.
(name, wanted, prompt) => {
  if (!window.pending) {
    const send = fetch;
    window.pending = new Set();
    window.fetch = (...request) => {
      const answer = send(...request).then(async (response) => {
        if (!response.headers.get("content-type")?.includes("event-stream")) await response.clone().arrayBuffer();
        return response;
      });
      pending.add(answer);
      return answer.finally(() => pending.delete(answer));
    };
  }
  const behind = document.querySelector(".table") && !document.body.dataset.opening?.endsWith(prompt ? `-${prompt}` : "");
  if (pending.size || behind || document.readyState !== "complete") return null;
  const screen = document.querySelector("dialog[open]") ?? document.body;
  const plain = (text) => text.replace(/\s+/g, " ").trim();
  if (wanted === "text") return plain(screen.innerText).includes(name) ? screen : null;

  const [, words, number = 1] = name.match(/^(.*?)(?: #(\d+))?$/);
  const wordsOf = (each) => each.ariaLabel ?? (each.labels?.[0] ? each.labels[0].firstChild.data : each.innerText);
  const controls = [...screen.querySelectorAll("button, a, input, select, textarea")].filter(
    (each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest("[inert]") && each.ariaDisabled !== "true",
  );
  return controls.filter((each) => plain(wordsOf(each)) === words)[number - 1] ?? null;
};
