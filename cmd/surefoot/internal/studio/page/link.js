// The connection to the server.

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<string, ((body: never) => void)[]>} */
const receivers = new Map();
/** The newest step of a drag, which waits for the verdict on the step before. @type {Ask | undefined} */
let waiting;
/** @type {number | undefined} */
let patience;

/**
 * @template {keyof Messages} K
 * @param {K} kind @param {(body: Messages[K]) => void} receiver
 */
export function receive(kind, receiver) {
  receivers.set(kind, [...receivers.get(kind) ?? [], receiver]);
}

/** Connects, and does so again whenever the line drops. @param {(online: boolean) => void} changed */
export function connect(changed) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => changed(true);
  socket.onclose = () => {
    waiting = undefined;
    changed(false);
    setTimeout(() => connect(changed), 1000);
  };
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    for (const [kind, body] of Object.entries(message)) {
      receivers.get(kind)?.forEach((receiver) => receiver(/** @type {never} */ (body)));
    }
    if (message.report) release();
  };
}

/** @param {Ask} ask */
export function send(ask) {
  if (!ask.probe) release();
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(ask));
}

/**
 * Sends one step of a drag. A newer step cancels the proof of the last, so each
 * is given a moment to finish, and steps that come meanwhile replace each other.
 * @param {Ask} ask
 * @returns {boolean} whether it replaced a step that was never sent
 */
export function stream(ask) {
  const replaces = waiting !== undefined;
  waiting = ask;
  if (patience === undefined) release();
  return replaces;
}

function release() {
  const ask = waiting;
  clearTimeout(patience);
  waiting = patience = undefined;
  if (!ask) return;
  send(ask);
  patience = setTimeout(release, 120);
}

/** A name for the steps of one drag. */
export function newGesture() {
  return crypto.randomUUID();
}
