/** Magnifies a large board within its frame, which the browser then scrolls. */

import { page } from "./elements.js";

/** In pixels: smaller cells are hard to read and to hit, and larger ones need no zoom. */
const SMALLEST_CELL = 26;
const READABLE_CELL = 38;
const LARGEST_CELL = 80;

let [columns, rows] = [0, 0];
/** The width of a cell that the user chose, if any. */
let chosen: number | undefined;
let followed: number | undefined;

function fittedCell(): number {
  const rim = 2 * page.board.clientLeft;
  return Math.min((page.frame.offsetWidth - rim) / columns, (page.frame.offsetHeight - rim) / rows);
}

export function isLarge(): boolean {
  return fittedCell() < READABLE_CELL;
}

export function isZoomed(): boolean {
  return page.frame.classList.contains("zoomed");
}

function apply(): void {
  const fitted = fittedCell();
  const zoom = isLarge()
    ? Math.max(1, (chosen ?? (fitted < SMALLEST_CELL ? READABLE_CELL : 0)) / fitted)
    : 1;
  page.board.style.setProperty("--zoom", `${zoom}`);
  page.frame.classList.toggle("zoomed", zoom > 1);
  page.zoom.hidden = !isLarge();
  page.zoom.textContent = zoom > 1 ? "Show all" : "Zoom in";
}

/** Zooms by a factor, about the middle of the frame. */
export function zoomBy(factor: number): void {
  const { frame, board } = page;
  const [x, y, before] = [
    frame.scrollLeft + frame.clientWidth / 2,
    frame.scrollTop + frame.clientHeight / 2,
    board.clientWidth,
  ];
  chosen = Math.min(LARGEST_CELL, (factor * before) / columns);
  apply();
  const grown = board.clientWidth / before;
  frame.scrollTo(x * grown - frame.clientWidth / 2, y * grown - frame.clientHeight / 2);
}

/** Scrolls so that a cell is in sight, with two more on each side where there is room. */
function scrollToFollowed(): void {
  if (followed === undefined || !isZoomed()) return;
  const { frame, board } = page;
  const cell = board.clientWidth / columns;
  const scroll = (now: number, line: number, room: number): number => {
    const [middle, slack] = [
      board.clientLeft + (line + 0.5) * cell - room / 2,
      Math.max(0, room / 2 - 2.5 * cell),
    ];
    return Math.abs(now - middle) > slack ? middle : now;
  };
  frame.scrollTo(
    scroll(frame.scrollLeft, followed % columns, frame.clientWidth),
    scroll(frame.scrollTop, Math.floor(followed / columns), frame.clientHeight),
  );
}

/** Keeps a cell in sight whenever it changes. */
export function follow(width: number, height: number, cell: number | undefined): void {
  const isNew = width !== columns || height !== rows;
  if (!isNew && cell === followed) return;
  [columns, rows, followed] = [width, height, cell];
  if (isNew) {
    chosen = undefined;
    apply();
  }
  scrollToFollowed();
}

export function connectZoom(): void {
  const refit = (): void => {
    apply();
    scrollToFollowed();
  };
  page.zoom.onclick = () => {
    chosen = isZoomed() ? 0 : Math.max(READABLE_CELL, 1.5 * fittedCell());
    refit();
  };
  new ResizeObserver(refit).observe(page.frame, { box: "border-box" });
}
