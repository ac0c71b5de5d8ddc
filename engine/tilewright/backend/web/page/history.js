// Keeps the browser's history in step with the game's screens, so that Back goes back one screen.
// Each entry holds the addresses of this page's entries up to itself.

const PATIENCE = 1000;

/** `goTo` hears an address that the player has gone to. Returns a function that takes the address of each screen. */
export function followHistory(goTo) {
  const here = () => location.hash.slice(1);
  let entries = history.state?.entries ?? [here()];
  let screens;
  let goingBack;

  function enter(method, address) {
    entries = [...(method === "pushState" ? entries : entries.slice(0, -1)), address];
    const page = location.href.split("#")[0];
    try {
      history[method]({ entries }, "", address ? `${page}#${address}` : page);
    } catch {
      // Safari allows only so many changes a minute
    }
  }

  function catchUp() {
    if (goingBack || screens.at(-1) === entries.at(-1)) return;
    const earlier = entries.lastIndexOf(screens.at(-1));
    if (earlier >= 0) {
      goingBack = setTimeout(giveUpGoingBack, PATIENCE);
      history.go(earlier + 1 - entries.length);
      return;
    }
    const missing = screens.slice(screens.findLastIndex((address) => entries.includes(address)) + 1);
    if (!screens.includes(entries.at(-1))) enter("replaceState", missing.shift());
    for (const address of missing) enter("pushState", address);
  }

  /** A browser keeps only so many entries. */
  function giveUpGoingBack() {
    goingBack = undefined;
    enter("replaceState", screens.at(-1));
  }

  addEventListener("popstate", ({ state }) => {
    const isOurDoing = goingBack && state?.entries;
    clearTimeout(goingBack);
    goingBack = undefined;
    entries = state?.entries ?? [...entries, here()];
    enter("replaceState", entries.at(-1));
    if (isOurDoing) catchUp();
    else goTo(here());
  });

  enter("replaceState", entries.at(-1));
  return (addresses) => {
    screens = addresses;
    catchUp();
  };
}
