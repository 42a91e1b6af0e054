// The line protocol over a WebSocket: it pairs replies with requests, and gathers lists.

/**
 * A server line, or a whole list.
 * @typedef {{word: string, fields: string[], text: string, rows: string[][], request: string}} Reply
 * @typedef {{line: (line: string, isSent: boolean) => void, reply: (reply: Reply) => void,
 *   closed: () => void}} Listener
 */

/**
 * @param {string} text
 * @returns {string[]}
 */
function words(text) {
  return text.trim().split(/\s+/);
}

export class Wire {
  /** @type {string[]} What each awaited reply answers. The greeting answers nothing. */
  #requests = [""];
  /** @type {Reply | null} */
  #list = null;
  #socket;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
    this.#socket.onmessage = (event) => this.#receive(event.data);
    this.#socket.onclose = listener.closed;
  }

  /**
   * @param {string} request
   * @returns {void}
   */
  send(request) {
    const line = request.trim();
    if (!line || this.#socket.readyState !== WebSocket.OPEN) return;
    this.#requests.push(line);
    this.#listener.line(line, true);
    this.#socket.send(line);
  }

  /**
   * @param {string} line
   * @returns {void}
   */
  #receive(line) {
    this.#listener.line(line, false);
    let reply = this.#list;
    if (reply) {
      reply.rows.push(words(line));
    } else {
      const [head, ...text] = line.split(" - ");
      const [word, ...fields] = words(head);
      const request = word === "EVENT" ? "" : (this.#requests.shift() ?? "");
      reply = { word, fields, text: text.join(" - "), rows: [], request };
    }
    const isUnfinished = reply.word === "LIST" && reply.rows.length < Number(reply.fields[1]);
    this.#list = isUnfinished ? reply : null;
    if (!isUnfinished) this.#listener.reply(reply);
  }
}
