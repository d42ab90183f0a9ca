/** Starts the page, and connects its controls to the session. */

import { addressOf, readAddress } from "./address.js";
import { Background } from "./background.js";
import { page } from "./elements.js";
import { Game, goalBoard, sizeOf } from "./game.js";
import { MAX_SIDE, Session } from "./session.js";
import { format, init, type Move, read } from "./tileslide.js";
import { show, tray } from "./view.js";

const FIRST_BOARD = "2 3 4/1 5 0/7 6 8";
// In pixels: a tap may move as far as a tremor, and a longer drag is a swipe.
const TREMOR = 10;
const SWIPE = 24;

/** An arrow is the way that a tile goes, so the blank goes the other way. */
const ARROWS: Record<string, { blank: Move; across: number; down: number }> = {
  ArrowUp: { blank: "d", across: 0, down: -1 },
  ArrowDown: { blank: "u", across: 0, down: 1 },
  ArrowLeft: { blank: "r", across: -1, down: 0 },
  ArrowRight: { blank: "l", across: 1, down: 0 },
};

function connectBoard(session: Session): void {
  let pressed: PointerEvent | undefined;
  let dragged = 0;
  page.board.onpointerdown = (event) => {
    [pressed, dragged] = [event, 0];
  };
  page.board.onpointermove = (event) => {
    if (!pressed || !event.buttons || dragged >= SWIPE || session.isArranging) return;
    const [x, y] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
    dragged = Math.hypot(x, y);
    if (dragged < SWIPE) return;
    session.move(Math.abs(x) > Math.abs(y) ? (x > 0 ? "l" : "r") : y > 0 ? "u" : "d");
  };
  // Else Chromium takes a quick swipe for a fling, and the next tap for the one that stops it.
  const keepDrag = (event: TouchEvent): void => {
    if (dragged > TREMOR && event.touches.length === 1 && event.cancelable) event.preventDefault();
  };
  page.board.addEventListener("touchmove", keepDrag, { passive: false });
  window.onpointerup = () => {
    pressed = undefined;
  };
  page.board.onclick = (event) => {
    const tile = tray.tileAt(event.target);
    const endsSwipe = dragged >= SWIPE && event.detail > 0;
    if (tile !== undefined && !endsSwipe) session.touch(tile);
  };
  window.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    const isTaken =
      event.target instanceof Element && event.target.matches("input,select,textarea");
    if (!arrow || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (session.isArranging) tray.moveFocus(arrow.across, arrow.down);
    else session.move(arrow.blank);
  };
}

function connectSolver(session: Session): void {
  const step = (by: number): void => session.seek((session.game.plan?.at ?? 0) + by);
  page.solve.onclick = () => session.reveal("showsSolution");
  page.hint.onclick = () => session.reveal("showsHint");
  page.restart.onclick = () => session.open(session.game.start, session.game.goal);
  page.cancel.onclick = () => session.cancel();
  page.longer.onclick = () => session.lookLonger();
  page.back.onclick = () => step(-1);
  page.forward.onclick = () => step(1);
  page.play.onclick = () => session.togglePlaying();
  page.position.oninput = () => session.seek(page.position.valueAsNumber);
  page.speed.onchange = () => {
    session.pace = Number(page.speed.value);
  };
  copyOnClick(page.copyMoves, () => session.game.plan?.moves ?? "");
  copyOnClick(page.share, () => addressOf(session.game.board, session.game.goal));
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

function connectSetup(session: Session): void {
  for (let side = 2; side <= MAX_SIDE; side++) {
    page.width.add(new Option(`${side}`));
    page.height.add(new Option(`${side}`));
  }
  const shuffle = (): void =>
    session.shuffle(Number(page.width.value), Number(page.height.value), Number(page.level.value));
  page.width.onchange = page.height.onchange = shuffle;
  page.shuffle.onclick = () => {
    shuffle();
    page.board.scrollIntoView({ block: "nearest" });
  };
  page.arrange.onclick = () => {
    session.toggleArranging();
    if (session.isArranging) page.board.focus();
  };

  const setGoal = (goal: string): void =>
    session.attempt("goal", () => session.open(session.game.board, goal));
  page.otherGoal.onclick = () => setGoal(session.game.facts.unsolvable?.otherGoals[0] ?? "last");
  page.goal.onchange = () => {
    const { goal, board } = session.game;
    const isCustom = page.goal.value === "custom";
    setGoal(isCustom ? format(goalBoard(goal, sizeOf(board))) : page.goal.value);
  };
  page.goalForm.onsubmit = (event) => {
    event.preventDefault();
    setGoal(page.goalText.value);
  };
  page.pasteForm.onsubmit = (event) => {
    event.preventDefault();
    session.attempt("paste", () => {
      session.paste(page.pasteText.value);
      page.board.focus();
    });
  };
}

function openAddress(session: Session): void {
  const { board, goal } = readAddress();
  session.attempt("board", () => session.open(read(board ?? FIRST_BOARD), goal, "replace"));
}

try {
  const wasm = WebAssembly.compileStreaming(fetch(new URL("core_bg.wasm", import.meta.url)));
  const background = new Background(wasm);
  await init(await wasm);
  const session = new Session(new Game(read(FIRST_BOARD), "last"), background, () => show(session));
  connectBoard(session);
  connectSolver(session);
  connectSetup(session);
  window.onhashchange = () => openAddress(session);
  openAddress(session);
  page.main.inert = false;
} catch (error) {
  page.faults.board.textContent = `The solver could not be loaded: ${error}`;
}
