"use strict";

/**
 * @typedef {[top: number, bottom: number, left: number, right: number, swatch: number, over: number | null]} Patch
 * @typedef { {width: number, palette: [symbol: string, tone: string][], start: number[], steps: [label: string, patches: Patch[]][]} } Replay
 */

/**
 * The swatch of each shown cell after the first `count` steps.
 * @param {Replay} replay
 * @param {number} count
 * @returns {number[]}
 */
function paint(replay, count) {
  const cells = [...replay.start];
  for (const [, patches] of replay.steps.slice(0, count)) {
    for (const [top, bottom, left, right, swatch, over] of patches) {
      for (let row = top; row < bottom; row++) {
        for (let at = row * replay.width + left; at < row * replay.width + right; at++) {
          if (over === null || cells[at] === over) cells[at] = swatch;
        }
      }
    }
  }
  return cells;
}

/**
 * Makes a step control repaint the last panel of its figure.
 * @param {HTMLElement} control
 * @returns {void}
 */
function connect(control) {
  const figure = control.closest("figure");
  /** @type {Replay} */
  const replay = JSON.parse(figure.dataset.replay);
  const cells = [...figure.querySelectorAll("table.grid")].pop().querySelectorAll("td[class]");
  const slider = control.querySelector("input");
  const name = control.dataset.stepName;

  /** @returns {void} */
  function show() {
    const count = slider.valueAsNumber;
    paint(replay, count).forEach((swatch, at) => {
      [cells[at].textContent, cells[at].className] = replay.palette[swatch];
    });
    control.querySelector("output").textContent = count === 0
      ? `before the first ${name}`
      : `${name} ${count} of ${replay.steps.length}: ${replay.steps[count - 1][0]}`;
  }

  slider.addEventListener("input", show);
  for (const button of control.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      slider.value = button.dataset.to ?? String(slider.valueAsNumber + Number(button.dataset.by));
      show();
    });
  }
  show();
}

document.querySelectorAll(".steps").forEach(connect);
