/** Draws a board. Each tile keeps its element, so that CSS slides it to its new cell. */

import type { Colour } from "./game.js";
import type { Rows } from "./tileslide.js";

export class Tray {
  readonly #element: HTMLElement;
  readonly #tag: "button" | "span";
  /** By tile. */
  #tiles: HTMLElement[] = [];
  #colours = "";
  #cells: number[] = [];
  #columns = 0;

  constructor(element: HTMLElement, tag: "button" | "span") {
    this.#element = element;
    this.#tag = tag;
  }

  show(board: Rows, colours: Colour[]): void {
    const cells = board.flat();
    const columns = cells.length / board.length;
    if (columns !== this.#columns || cells.length !== this.#cells.length) {
      this.#lay(columns, board.length);
    }
    if (this.#colours !== colours.join()) {
      this.#colours = colours.join();
      for (const [tile, colour] of colours.entries()) {
        this.#tiles[tile]?.style.setProperty("--colour", `rgb(${colour.join(" ")})`);
      }
    }
    for (const [cell, tile] of cells.entries()) {
      const element = this.#tiles[tile];
      if (!element || this.#cells[cell] === tile) continue;
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      element.style.translate = `${100 * column}% ${100 * row}%`;
      element.ariaLabel = `${tile || "Blank"}, row ${row + 1}, column ${column + 1}`;
    }
    this.#cells = cells;
  }

  /** Gives a class to one tile alone, or to none. */
  mark(name: "hinted" | "picked", tile: number | undefined): void {
    this.#element.querySelector(`.${name}`)?.classList.remove(name);
    if (tile !== undefined) this.#tiles[tile]?.classList.add(name);
  }

  /** The tile that an event came from. */
  tileAt(target: EventTarget | null): number | undefined {
    const tile = this.#tiles.indexOf(target as HTMLElement);
    return tile < 0 ? undefined : tile;
  }

  /** Moves the keyboard's focus by some columns and rows, or into the first cell. */
  moveFocus(across: number, down: number): void {
    const cell = this.#cells.indexOf(this.tileAt(document.activeElement) ?? -1);
    const column = (cell % this.#columns) + across;
    if (cell >= 0 && (column < 0 || column >= this.#columns)) return;
    const next = cell < 0 ? 0 : cell + across + down * this.#columns;
    this.#tiles[this.#cells[next] ?? -1]?.focus();
  }

  #lay(columns: number, rows: number): void {
    this.#tiles = Array.from({ length: columns * rows }, (_, tile) => {
      const element = document.createElement(this.#tag);
      element.className = tile ? "tile" : "tile blank";
      element.textContent = tile ? `${tile}` : "";
      if (this.#tag === "button") element.tabIndex = -1;
      return element;
    });
    this.#element.replaceChildren(...this.#tiles);
    const digits = `${columns * rows - 1}`.length;
    for (const [name, value] of Object.entries({ columns, rows, digits })) {
      this.#element.style.setProperty(`--${name}`, `${value}`);
    }
    [this.#columns, this.#cells, this.#colours] = [columns, [], ""];
  }
}
