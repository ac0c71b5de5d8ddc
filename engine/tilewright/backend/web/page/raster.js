// Text, shapes and picture files as pixels, with Canvas 2D.

import { copyOf } from "./bytes.js";

const [main, spare] = [0, 1].map(() => document.createElement("canvas").getContext("2d", { willReadFrequently: true }));
const pictures = new Map();

/** Resizing a canvas also clears it, and resets its state. */
function blank(context, width, height) {
  Object.assign(context.canvas, { width, height });
  context.imageSmoothingQuality = "high";
  return context;
}

const pixels = ({ canvas }) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);

function filled(context, bytes, width, height) {
  blank(context, width, height).putImageData(new ImageData(new Uint8ClampedArray(copyOf(bytes).buffer), width), 0, 0);
  return context.canvas;
}

function withFont(context, font) {
  return Object.assign(context, { font, textRendering: "geometricPrecision", fillStyle: "white" });
}

/** Firefox with `privacy.resistFingerprinting` gives noise for what a page has drawn, until the player allows it. */
export function canReadPixels() {
  const grey = 100;
  blank(main, 4, 4).fillStyle = `rgb(${grey} ${grey} ${grey})`;
  main.fillRect(0, 0, 4, 4);
  return pixels(main).data.every((value, at) => Math.abs(value - (at % 4 === 3 ? 255 : grey)) < 8);
}

export const textWidth = (text, font) => withFont(spare, font).measureText(text).width;

export function text(text, font, width, height, x, y) {
  withFont(blank(main, width, height), font).fillText(text, x, y);
  return pixels(main);
}

export function addFont(name, bytes) {
  document.fonts.add(new FontFace(name, copyOf(bytes), { weight: "1 1000" }));
}

/** Its four channels, or none. */
export function color(css) {
  if (!CSS.supports("color", css)) return [];
  blank(main, 1, 1).fillStyle = css;
  main.fillRect(0, 0, 1, 1);
  return [...pixels(main).data];
}

/** As on the desktop, a shape takes the place of what is under it, even in a translucent colour. */
export function shapes(list, side, reduction) {
  const pen = blank(spare, side, side);
  for (const [kind, color, points, size] of JSON.parse(list)) {
    pen.beginPath();
    if (kind === "box") pen.roundRect(points[0], points[1], points[2] - points[0], points[3] - points[1], Math.max(0, size));
    else for (const [x, y] of points) pen.lineTo(x, y);
    pen.lineWidth = size || 1;
    pen.lineJoin = "round";
    pen.fillStyle = color;
    const passes = pen.fillStyle.startsWith("#") ? [] : [["destination-out", "black"]];
    for (const [operation, style] of [...passes, ["source-over", color]]) {
      Object.assign(pen, { globalCompositeOperation: operation, fillStyle: style, strokeStyle: style });
      if (kind === "line") pen.stroke();
      else pen.fill();
    }
  }
  const small = side / reduction;
  blank(main, small, small).drawImage(pen.canvas, 0, 0, small, small);
  return pixels(main);
}

export async function prepare(key, bytes) {
  if (pictures.has(key)) return;
  const file = new Blob([copyOf(bytes)]);
  pictures.set(key, await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => undefined));
}

export function picture(key, longestSide) {
  const found = pictures.get(key);
  if (!found) return undefined;
  const scale = Math.min(1, (longestSide || Infinity) / Math.max(found.width, found.height));
  const [width, height] = [found.width, found.height].map((side) => Math.max(1, Math.round(side * scale)));
  blank(main, width, height).drawImage(found, 0, 0, width, height);
  return pixels(main);
}

export function cover(bytes, wide, tall, width, height) {
  const scale = Math.max(width / wide, height / tall);
  const place = [(width - wide * scale) / 2, (height - tall * scale) / 2, wide * scale, tall * scale];
  blank(main, width, height).drawImage(filled(spare, bytes, wide, tall), ...place);
  return pixels(main);
}

export function png(bytes, width, height) {
  return Uint8Array.from(atob(filled(main, bytes, width, height).toDataURL().split(",")[1]), (one) => one.charCodeAt(0));
}
