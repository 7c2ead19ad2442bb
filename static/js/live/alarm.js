// The sounds, and keeping the screen awake to make them.

export const NEW_LEVEL = [523, 659, 784, 1047, 0, 523, 659, 784, 1047];
export const LAST_MINUTE = [880, 880];

const NOTE_SECONDS = 0.22;

let audio;

// A browser plays nothing until the page has been touched.
addEventListener("click", allowSound, { capture: true });

function allowSound() {
  // An iPhone's silent switch mutes every other type.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  (audio ??= new AudioContext()).resume();
}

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

/** The lock is lost whenever the page is hidden, and WebKit grants it only inside a tap. It needs HTTPS. */
export function stayAwake() {
  let lock;
  const ask = async () => {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => lock);
  };
  addEventListener("click", ask, { capture: true });
  document.addEventListener("visibilitychange", ask);
  ask();
}
