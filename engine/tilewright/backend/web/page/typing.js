// Text entry and the clipboard. A real text box lies over the game's field, for input methods and a phone's keyboard.

export function typing(canvas, send) {
  const box = Object.assign(document.createElement("textarea"), { hidden: true, spellcheck: false, autocapitalize: "off" });
  box.style.cssText = "position: absolute; box-sizing: border-box; border: 0; outline: 0; resize: none; background: none";
  canvas.after(box);
  box.addEventListener("input", () => send("typed", box.value));
  box.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.isComposing || event.keyCode === 229 || !["Enter", "Escape", "Tab"].includes(event.key)) return;
    event.preventDefault();
    send("key_down", event.key, event.key);
  });
  addEventListener("paste", (event) => event.target !== box && send("paste", event.clipboardData.getData("text")));

  return {
    show(text, limit) {
      Object.assign(box, { hidden: false, value: text, maxLength: limit });
      box.focus({ preventScroll: true });
      box.select();
    },
    place(x, y, width, height, size, color) {
      const unit = canvas.clientWidth / canvas.width;
      const [left, top, wide, tall, font] = [x, y, width, height, size].map((length) => length * unit);
      const padding = `${Math.min(font * 0.6, (tall - font * 1.42) / 2)}px ${font * 0.6}px`;
      const sides = { left: `${left}px`, top: `${canvas.offsetTop + top}px`, width: `${wide}px`, height: `${tall}px` };
      Object.assign(box.style, sides, { padding, color, font: `400 ${font}px/1.42 Rubik, sans-serif` });
    },
    hide() {
      box.blur();
      box.hidden = true;
    },
    copy(text) {
      const byHand = () => prompt("Copy this:", text);
      if (navigator.clipboard) navigator.clipboard.writeText(text).catch(byHand);
      else byHand();
    },
    paste() {
      const refused = () => send("no_paste");
      if (navigator.clipboard?.readText) navigator.clipboard.readText().then((text) => send("paste", text), refused);
      else refused();
    },
  };
}
