// The sounds, and keeping the screen awake to make them.

export const NEW_LEVEL = [523, 659, 784, 1047, 0, 523, 659, 784, 1047];
export const LAST_MINUTE = [880, 880];

const NOTE_SECONDS = 0.22;

let audio;

// A browser plays nothing until the page has been touched.
addEventListener("click", () => (audio ??= new AudioContext()).resume(), { capture: true });

export function ring(notes) {
  if (!audio) return;
  navigator.vibrate?.(notes.flatMap(() => [140, 80]));
  notes.forEach((frequency, index) => {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.5, at).exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * NOTE_SECONDS);
  });
}

/** The lock is lost whenever the page is hidden. It needs HTTPS, and a low battery can refuse it. */
export function stayAwake() {
  const ask = () => navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  ask();
}
