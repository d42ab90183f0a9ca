/** Starts the page, and connects its controls to the session. */

import { addressOf } from "./address.js";
import { Background } from "./background.js";
import { page } from "./elements.js";
import { connectKeys, connectPointer } from "./gestures.js";
import { decode, pictureOf, TILED_SIDE } from "./pictures.js";
import { type Metric, sizeOf } from "./rules.js";
import { MAX_SIDE, Session } from "./session.js";
import { connectShots, onFile } from "./shots.js";
import { init } from "./tileslide.js";
import { show } from "./view.js";
import { GOAL_NAMES } from "./words.js";
import { connectZoom } from "./zoom.js";

const chosenSize = (): string => `${page.width.value}x${page.height.value}`;

function connectButtons(session: Session): void {
  const actions: [HTMLButtonElement, () => void][] = [
    [page.solve, () => session.reveal("isFollowing")],
    [page.hint, () => session.reveal("showsHint")],
    [page.undo, () => session.undo()],
    [page.redo, () => session.redo()],
    [page.restart, () => session.restart()],
    [page.check, () => session.arrange(sizeOf(session.game.board), session.game.board)],
    [page.cancel, () => session.cancel()],
    [page.back, () => session.undo()],
    [page.forward, () => session.step()],
    [page.play, () => session.togglePlaying()],
    [page.close, () => session.closeSolution()],
    [page.longer, () => session.lookLonger()],
    [page.review, () => session.reviewMoves()],
    [
      page.shuffle,
      () =>
        session.shuffle(
          Number(page.width.value),
          Number(page.height.value),
          Number(page.level.value),
        ),
    ],
    [page.arrange, () => session.arrange(chosenSize())],
    [page.unplace, () => session.undo()],
    [page.clear, () => session.draft?.clear()],
    [page.discard, () => session.discardDraft()],
    [page.done, () => session.finishArranging()],
    [
      page.otherGoal,
      () => session.open({ goal: session.game.facts.unsolvable?.otherGoals[0] ?? "last" }),
    ],
    [page.removePicture, () => session.setPicture(undefined)],
  ];
  for (const [button, action] of actions) button.onclick = () => session.act(action);
  // What these start is shown beside the board.
  for (const button of [page.longer, page.shuffle, page.arrange]) {
    button.addEventListener("click", showBoard);
  }
  copyOnClick(page.copyMoves, () => session.game.course.moves);
  copyOnClick(page.share, () => addressOf({ ...session.game.puzzle, board: session.game.board }));
}

function showBoard(): void {
  page.stage.scrollIntoView({ block: "nearest" });
  page.board.focus({ preventScroll: true });
}

function copyOnClick(button: HTMLButtonElement, text: () => string): void {
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren(label), 1500);
    } catch {
      prompt("The browser allows no copying. Copy this by hand:", text());
    }
  };
}

function connectFields(session: Session): void {
  for (const select of [page.width, page.height, page.shotWidth, page.shotHeight]) {
    for (let side = 2; side <= MAX_SIDE; side++) select.add(new Option(`${side}`));
  }
  page.goal.prepend(...Object.entries(GOAL_NAMES).map(([goal, name]) => new Option(name, goal)));

  page.position.oninput = () => session.act(() => session.seek(page.position.valueAsNumber));
  page.speed.onchange = () => {
    session.pace = Number(page.speed.value);
  };
  page.method.onchange = () => session.act(() => session.setStages(page.method.value === "stages"));
  page.metric.onchange = () =>
    session.act(() => session.open({ metric: page.metric.value as Metric }));
  page.numbers.onchange = () =>
    session.act(() => {
      session.showsNumbers = page.numbers.checked;
    });
  const setGoal = (goal: string): void => session.act(() => session.open({ goal }), "goal");
  page.goal.onchange = () =>
    setGoal(page.goal.value === "custom" ? page.goalText.value : page.goal.value);
  page.goalForm.onsubmit = (event) => {
    event.preventDefault();
    setGoal(page.goalText.value);
  };
  page.pasteForm.onsubmit = (event) => {
    event.preventDefault();
    session.act(() => {
      session.paste(page.pasteText.value, chosenSize());
      showBoard();
    }, "paste");
  };
  onFile(page.pictureFile, session, "picture", async (file) => {
    const picture = pictureOf(await decode(file, TILED_SIDE));
    return () => {
      session.setPicture(picture);
      showBoard();
    };
  });
}

try {
  const wasm = WebAssembly.compileStreaming(fetch(new URL("core_bg.wasm", import.meta.url)));
  const background = new Background(wasm);
  await init(await wasm);
  const session: Session = new Session(background, () => show(session));
  for (const connect of [
    connectButtons,
    connectFields,
    connectPointer,
    connectKeys,
    connectShots,
    connectZoom,
  ])
    connect(session);
  const openAddress = (): void => session.act(() => session.openAddress());
  window.onhashchange = openAddress;
  openAddress();
  page.main.inert = false;
} catch (error) {
  page.faults.board.textContent = `The solver could not be loaded: ${error}`;
}
