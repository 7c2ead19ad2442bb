// The buttons with the roster's names on them. They are drawn once and never reordered.

export function fold(name) {
  return name.normalize("NFD").replace(/[\p{M}.,'’]/gu, "").toLowerCase().trim().replace(/[\s-]+/g, " ");
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export class NameGrid {
  constructor(container, roster, onPick, titles = ["Regulars", "Everyone else"]) {
    const namesakes = (player) => roster.filter(({ name }) => name === player.name).length > 1;
    this.buttons = roster.map((player) => {
      const label = element("bdi", "", player.name);
      if (namesakes(player)) label.append(element("small", "", player.hint));
      const chip = element("span", "chip");
      const button = element("button", "name-button", label, chip);
      button.type = "button";
      button.addEventListener("click", () => button.ariaDisabled !== "true" && onPick(player));
      return { player, button, chip, folded: fold(player.name) };
    });
    const regular = ({ player }) => player.regular && player.active;
    const groups = [
      [titles[0], this.buttons.filter(regular)],
      [titles[1], this.buttons.filter((each) => !regular(each))],
    ];
    this.sections = groups.map(([title, members]) => {
      const grid = element("div", "names", ...members.map(({ button }) => button));
      const section = element("section", "", element("h2", "muted", title), grid);
      container.append(section);
      return { section, members };
    });
  }

  /** Show those who match `search`, and mark those who have a label in `labels`. */
  show(search, labels) {
    const wanted = fold(search);
    for (const { player, button, chip, folded } of this.buttons) {
      const picked = labels.has(player.id);
      button.hidden = wanted ? !folded.includes(wanted) : !player.active && !picked;
      button.ariaDisabled = String(picked);
      chip.textContent = labels.get(player.id) ?? "";
    }
    for (const { section, members } of this.sections) {
      section.hidden = members.every(({ button }) => button.hidden);
    }
  }

  get available() {
    return this.buttons.filter(({ button }) => !button.hidden && button.ariaDisabled !== "true");
  }

  has(name) {
    return this.buttons.some(({ folded }) => folded === fold(name));
  }
}
