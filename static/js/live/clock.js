// The arithmetic of leagues/live/rules/clock.py, for a screen that cannot ask. Times are in ms.

const MINUTE = 60_000;

export const lengthOf = (level) => level.minutes * MINUTE;

export const fromServer = (clock) => ({ ...clock, left: clock.left * 1000, since: Date.parse(clock.since) });

export function read(clock, levels, now) {
  const since = Math.max(now, clock.since);
  let { index, left } = clock;
  if (clock.running) left -= since - clock.since;
  while (left <= 0 && index + 1 < levels.length) left += lengthOf(levels[++index]);
  return { ...clock, index, left: Math.max(left, 0), since };
}

export function press(before, levels, button, now) {
  const clock = read(before, levels, now);
  if (button === "start" || button === "pause") return { ...clock, running: button === "start" };
  if (button === "add_minute") return { ...clock, left: clock.left + MINUTE };
  const index = button === "next" ? clock.index + 1 : Math.max(clock.index - 1, 0);
  return index < levels.length ? { ...clock, index, left: lengthOf(levels[index]) } : clock;
}
