// A finishing order being tapped in. Pure functions over {winnerFirst, picks}.
// Picks are in the order tapped, and one that is `tied` shares the place of the pick before it.

export function fromPlacings(placings) {
  const picks = placings.map(({ place, ...who }, index) => ({
    ...who,
    tied: placings[index - 1]?.place === place,
  }));
  return { winnerFirst: true, picks };
}

/** The picks winner first, each with its `place` and its `index` among the picks. */
export function placings({ winnerFirst, picks }) {
  const groups = [];
  picks.forEach((pick, index) => {
    if (!pick.tied || !groups.length) groups.push([]);
    groups.at(-1).push({ ...pick, index });
  });
  if (!winnerFirst) groups.reverse().forEach((group) => group.reverse());
  let next = 1;
  return groups.flatMap((group) => {
    const place = next;
    next += group.length;
    return group.map((pick) => ({ ...pick, place, shared: group.length > 1 }));
  });
}

export function add(order, who) {
  return { ...order, picks: [...order.picks, { ...who, tied: false }] };
}

export function remove(order, index) {
  const picks = order.picks.map((pick, at) =>
    at === index + 1 ? { ...pick, tied: pick.tied && order.picks[index].tied } : pick,
  );
  return { ...order, picks: picks.filter((_, at) => at !== index) };
}

export function toggleTie(order, index) {
  const picks = order.picks.map((pick, at) => (at === index ? { ...pick, tied: !pick.tied } : pick));
  return { ...order, picks };
}

/** Tie a pick with whoever is listed just above it, or part them. */
export function toggleTieAbove(order, index) {
  return toggleTie(order, order.winnerFirst ? index : index + 1);
}

/** Swap a pick with whoever is listed just above it. The places stay as they are. */
export function raise(order, index) {
  const above = order.winnerFirst ? index - 1 : index + 1;
  const swapped = { [index]: above, [above]: index };
  const picks = order.picks.map((pick, at) => ({ ...order.picks[swapped[at] ?? at], tied: pick.tied }));
  return { ...order, picks };
}

export function ordinal(number) {
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return number + ({ one: "st", two: "nd", few: "rd" }[rule] ?? "th");
}
