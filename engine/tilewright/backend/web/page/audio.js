// Plays sounds by number. A browser lets a page sound only after a key or a touch.

import { copyOf } from "./bytes.js";

const sounds = new Map();
let context;
let music = { number: 0, volume: 0 };

export function wake() {
  if (!context && navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes it
  context ??= window.AudioContext && new AudioContext();
  if (context?.state !== "running") context?.resume().catch(() => {});
  if (music.number && !music.voice) loop(music.number, music.volume);
}

export const sleep = () => context?.suspend();

export function addSamples(number, bytes, sampleRate) {
  const samples = new Int16Array(copyOf(bytes).buffer);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  const channel = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) channel[at] = samples[at] / 32768;
  sounds.set(number, buffer);
}

export function addFile(number, bytes) {
  const decoding = new OfflineAudioContext(1, 1, 44100).decodeAudioData(copyOf(bytes).buffer);
  sounds.set(number, decoding.catch((error) => console.warn("A sound file cannot be played here.", error)));
}

export const forget = (number) => sounds.delete(number);

function start(number, volume, loop) {
  const [source, gain] = [new AudioBufferSourceNode(context, { loop }), new GainNode(context, { gain: volume })];
  source.connect(gain).connect(context.destination);
  Promise.resolve(sounds.get(number)).then((buffer) => {
    source.buffer = buffer ?? null;
    source.start();
  });
  return { source, gain };
}

export function play(number, volume) {
  if (context) start(number, volume, false);
}

/** 0 is silence. The tune that is playing goes on. */
export function loop(number, volume) {
  let { voice } = music;
  if (voice && number !== music.number) {
    voice.source.loop = false;
    voice.gain.disconnect();
    voice = undefined;
  }
  if (voice) voice.gain.gain.value = volume;
  music = { number, volume, voice: voice ?? (number && context ? start(number, volume, true) : undefined) };
}
