// The projector's sounds. They are made here, and are off until the teacher turns them on.

/** @type {AudioContext | null} A browser allows one only after a click. */
let speaker = null;

/** Notes, in semitones above A. */
const TUNES = { start: [3, 7, 10, 15], finish: [10, 15], tick: [0], end: [3, 3, 3, 10, 7, 10, 15] };
const NOTE_SECONDS = 0.13;

/** @type {(isOn: boolean) => void} */
export function setSound(isOn) {
  void speaker?.close();
  speaker = isOn ? new AudioContext() : null;
  play("finish");
}

/** @type {(tune: keyof TUNES) => void} */
export function play(tune) {
  const audio = speaker;
  if (!audio) return;
  TUNES[tune].forEach((semitones, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (semitones / 12) });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  });
}
