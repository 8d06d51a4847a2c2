// Talking to the box: requests with the key, streams of events, and what this device stores.

/** The page's own query holds the table's key. */
export function address(path, values = {}) {
  const query = new URLSearchParams([...new URLSearchParams(location.search), ...Object.entries(values)]);
  return `${path}?${query}`;
}

export function post(path, body, { values = {}, headers = {}, signal = null } = {}) {
  const isFile = body instanceof Blob;
  return fetch(address(path, values), {
    method: "POST",
    signal,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json", ...headers },
    body: isFile ? body : JSON.stringify(body),
  });
}

/** Yields the events that each read brings: none, if it was only a heartbeat. */
export async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const whole = (unfinished + read.value).split("\n\n");
    unfinished = whole.pop();
    yield whole.filter((event) => event.startsWith("data: ")).map((event) => JSON.parse(event.slice(6)));
  }
}

// What this device remembers. A browser may refuse to store anything, and then it forgets.
export function stored(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function store(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, value);
  } catch {
    // It is forgotten, then.
  }
}

const RETRY_MILLISECONDS = 1000;
/** The table gives a heartbeat every three seconds, so a longer silence is a dead line. */
const SILENCE_MILLISECONDS = 8000;

export class Connection {
  #onParts;
  #onProblem;
  #listening;
  #off = false;

  /** `onParts` gets what has changed, and whether it is the first news of a connection. */
  constructor({ onParts, onProblem }) {
    this.#onParts = onParts;
    this.#onProblem = onProblem;
    // A phone that slept may hold a dead connection and not know it.
    document.addEventListener("visibilitychange", () => this.#reconnect());
    addEventListener("online", () => this.#reconnect());
    this.#reconnect();
  }

  /** Resolves to the HTTP status, or null with no answer. If the tap was not taken, our picture may be outdated, so we get it afresh. */
  async send(tap) {
    const response = await post("/tap", tap).catch(() => null);
    if (!response?.ok) this.#reconnect();
    return response?.status ?? null;
  }

  /** A hidden page gives up its place at the table. */
  async #reconnect() {
    this.#listening?.abort();
    if (document.hidden) return;
    const line = (this.#listening = new AbortController());
    const status = await this.#listen(line).catch(() => null);
    if (this.#listening !== line || document.hidden) return;
    if (status === 403) return location.reload(); // Our key is no good: the table says what to do.
    this.#onProblem(status === 503 ? "crowded" : this.#off ? "off" : "lost");
    setTimeout(() => this.#listening === line && this.#reconnect(), RETRY_MILLISECONDS);
  }

  /** Not an EventSource, which cannot tell a full table from a wrong key or a lost network. */
  async #listen(line) {
    const watch = () => setTimeout(() => line.abort(), SILENCE_MILLISECONDS);
    let [watching, first] = [watch(), true];
    const response = await fetch(address("/events"), { signal: line.signal });
    if (!response.ok) return response.status;
    for await (const changes of events(response)) {
      clearTimeout(watching);
      watching = watch();
      if (changes.length === 0) continue;
      const { off = false, ...parts } = Object.assign({}, ...changes);
      this.#off = off;
      this.#onProblem(null);
      try {
        this.#onParts(parts, first);
      } catch (error) {
        reportError(error); // A fault in drawing must not pass for a lost connection.
      }
      first = false;
    }
  }
}
