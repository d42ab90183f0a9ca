/** Shows a session. All text goes through `textContent` or `value`, so it is never markup. */

import { page } from "./elements.js";
import { type Game, goalBoard, type Plan, sizeOf } from "./game.js";
import { NAMED_GOALS, type Session } from "./session.js";
import { Tray } from "./tray.js";

/** A long solution is listed this many moves at a time. */
const MOVES_LISTED = 60;
/** The way that the tile goes, for each move of the blank. */
const TILE_DIRECTIONS: Record<string, string> = { u: "down", d: "up", l: "right", r: "left" };

export const tray = new Tray(page.board, "button");
const goalTray = new Tray(page.goalPicture, "span");
let shownGame: Game | undefined;

export function show(session: Session): void {
  const { game, work, isArranging, fault } = session;
  const { plan, facts } = game;
  const focused = document.activeElement;
  if (game !== shownGame) showGoal(game);
  shownGame = game;
  if (work?.call !== "generate") {
    page.width.value = `${game.board[0]?.length}`;
    page.height.value = `${game.board.length}`;
  }

  const hinted = session.showsHint && !work ? plan?.tiles[plan.at] : undefined;
  tray.show(game.board, facts.colours);
  tray.mark("hinted", hinted);
  tray.mark("picked", session.picked);
  page.board.style.setProperty("--pace", `${session.isPlaying ? session.pace : 200}ms`);
  page.main.classList.toggle("arranging", isArranging);
  page.main.classList.toggle("solved", facts.solved && !isArranging);
  page.main.ariaBusy = `${work !== undefined}`;
  say(page.arrange, isArranging ? "Done arranging" : "Arrange by hand");
  say(
    page.help,
    isArranging
      ? "Pick two cells to swap them: click or tap, or use the arrow keys and Enter."
      : "Click or tap a tile, swipe, or use the arrow keys.",
  );

  say(page.made, game.movesMade.toLocaleString("en"));
  const left = game.movesLeft?.toLocaleString("en");
  say(page.left, left === undefined ? "–" : plan?.optimal ? left : `≤ ${left}`);
  say(
    page.proof,
    !plan || work || facts.solved ? "" : plan.optimal ? "proven shortest" : "not proven shortest",
  );
  page.proof.classList.toggle("proven", plan?.optimal === true);
  say(page.status, status(session, hinted));
  page.status.classList.toggle("warning", facts.unsolvable !== null);
  const otherGoal = facts.unsolvable?.otherGoals[0];
  page.otherGoal.hidden = !otherGoal;
  const otherName = page.goal.querySelector(`[value="${otherGoal}"]`)?.textContent;
  say(page.otherGoal, `It can reach “${otherName}”: use that goal`);

  page.solve.disabled = page.hint.disabled = facts.unsolvable !== null || facts.solved;
  page.restart.disabled = game.movesMade === 0;
  for (const [place, element] of Object.entries(page.faults)) {
    say(element, fault?.place === place ? fault.message : "");
  }
  showWork(session);
  page.help.hidden = !isArranging && (page.status.textContent !== "" || !page.work.hidden);
  page.solution.hidden = !session.showsSolution || !plan?.moves;
  page.solve.classList.toggle("primary", Boolean(page.solution.hidden));
  if (plan && !page.solution.hidden) showSolution(session, plan);

  // A control that has just gone must not take the keyboard's place with it.
  if (focused?.matches(":disabled, [hidden], [hidden] *"))
    page.board.focus({ preventScroll: true });
}

/** Leaves unchanged text alone, which a screen reader would otherwise read again. */
function say(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function count(moves: number): string {
  return `${moves.toLocaleString("en")} ${moves === 1 ? "move" : "moves"}`;
}

function status(session: Session, hinted: number | undefined): string {
  const { facts, plan, movesMade } = session.game;
  if (facts.unsolvable) return `Unsolvable: ${facts.unsolvable.advice}.`;
  if (session.isArranging) return "This arrangement is solvable.";
  if (facts.solved) return movesMade ? `Solved in ${count(movesMade)}.` : "This board is solved.";
  if (plan && hinted) return `Slide ${hinted} ${TILE_DIRECTIONS[plan.moves.charAt(plan.at)]}.`;
  return session.isCancelled ? "Cancelled. Solve searches again." : "";
}

function showGoal({ goal, start, facts }: Game): void {
  const isNamed = NAMED_GOALS.includes(goal);
  page.goal.value = isNamed ? goal : "custom";
  page.goalForm.hidden = isNamed;
  if (!isNamed) page.goalText.value = goal;
  goalTray.show(goalBoard(goal, sizeOf(start)), facts.colours);
}

function showWork({ work }: Session): void {
  page.work.hidden = !work?.isSlow;
  const progress = work?.progress;
  if (progress && "done" in progress) page.progress.value = progress.done;
  else page.progress.removeAttribute("value");
  if (work?.call === "generate") say(page.workText, "Shuffling");
  else if (!progress) say(page.workText, "Solving");
  else if (progress.stage === "building") say(page.workText, "Building tables");
  else if (progress.stage === "improving") say(page.workText, `Found ${count(progress.length)}`);
  else say(page.workText, `Trying ${count(progress.lowerBound)}`);
}

function showSolution({ isPlaying, work }: Session, { moves, tiles, at, optimal }: Plan): void {
  say(page.solutionTitle, `${optimal ? "Shortest solution" : "Solution"}: ${count(moves.length)}`);
  page.longer.hidden = optimal || work !== undefined || at === moves.length;
  say(page.play, isPlaying ? "Pause" : "Play");
  // Not `disabled`, so that holding a key down to the end leaves the focus where it is.
  page.back.ariaDisabled = `${at === 0}`;
  page.forward.ariaDisabled = `${at === moves.length}`;
  page.position.max = `${moves.length}`;
  page.position.valueAsNumber = at;

  const first = Math.floor(Math.min(at, moves.length - 1) / MOVES_LISTED) * MOVES_LISTED;
  const items = Array.from(tiles.slice(first, first + MOVES_LISTED), (tile, offset) => {
    const item = document.createElement("li");
    item.textContent = `${tile}`;
    if (first + offset < at) item.className = "done";
    if (first + offset === at) item.ariaCurrent = "step";
    return item;
  });
  page.tiles.replaceChildren(...items);
  page.tiles.classList.toggle("goes-on", first + MOVES_LISTED < moves.length);
}
