// What the page itself shows over the game.

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** A link to this very screen outside its frame; or nothing, if it is in none. */
export function ownTabLink(textContent) {
  if (window.top === window) return "";
  const link = element("a", { textContent, href: location.href, target: "_blank" });
  link.addEventListener("click", () => (link.href = location.href));
  return link;
}

/** A strip above the game, which stays until it is closed. */
export function showStrip(text, ownTab, close) {
  const button = element("button", { textContent: "\u00d7", ariaLabel: close });
  const words = element("p", { role: "status" });
  const strip = element("div", { id: "strip" });
  words.append(`${text} `, ownTabLink(ownTab));
  strip.append(words, button);
  button.addEventListener("click", () => strip.remove());
  document.getElementById("screen").prepend(strip);
}

/** Waits on the cover until the browser lets the page read what it draws. Firefox asks the player only in a click. */
export async function untilPixelsCanBeRead(canRead, { ask, offer }) {
  if (canRead()) return;
  ask("This browser hides from the game what it draws. To play, allow this page to use canvas image data.");
  const way = ownTabLink("Open in its own tab") || element("button", { textContent: "Allow it", onclick: canRead });
  offer(way);
  while (!canRead()) await new Promise((done) => setTimeout(done, 500));
  way.remove();
  ask("");
}

/**
 * Shows a spinner whenever the page's thread is held, as by a level that is slow to load. The browser runs the animation
 * on another thread, and this one winds it back for as long as it can.
 */
export function spinWhileHeld() {
  const spinner = document.body.appendChild(element("div", { id: "spinner" }));
  const minute = 60000;
  const frames = [
    { opacity: 0, transform: "rotate(0turn)" },
    { opacity: 0, offset: 140 / minute }, // not as a delay, which WebKit would count on this thread
    { opacity: 1, offset: 220 / minute },
    { opacity: 1, transform: "rotate(70turn)" },
  ];
  const spin = spinner.animate(frames, { duration: minute, iterations: Infinity });
  setInterval(() => (spin.currentTime = 0), 50);
}
