// Sockets to the export's relay. Python names only the room, so the page can contact no other host.

/** `given` is the relay's address, "." for the server of this page, or nothing. */
export function network(given) {
  const relay = given === "." ? new URL(".", location.href).href.replace(/^http/, "ws") : (given ?? "");
  return { relay, open: (room) => open(relay + encodeURIComponent(room)) };
}

function open(address) {
  const [incoming, early] = [[], []];
  let socket, closure;
  try {
    socket = new WebSocket(address);
    socket.onopen = () => early.splice(0).forEach((text) => socket.send(text));
    socket.onmessage = ({ data }) => incoming.push(typeof data === "string" ? data : "");
    socket.onclose = ({ code, reason }) => (closure = { code, reason });
  } catch (error) {
    closure = { code: 4000, reason: error.message }; // such as ws:// from a page on https://
  }
  return {
    send(text) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(text);
      else if (!closure) early.push(text);
    },
    receive: () => incoming.splice(0),
    closure: () => (incoming.length ? undefined : closure),
    close: () => socket?.close(),
  };
}
