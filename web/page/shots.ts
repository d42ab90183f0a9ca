/** The dialog in which two pictures are given, and the board's corners marked in each. */

import { page } from "./elements.js";
import { decode, penOf } from "./pictures.js";
import type { Session } from "./session.js";
import type { Pixels } from "./tileslide.js";

/** The longer side of a picture that is matched, in pixels. */
const MATCHED_SIDE = 1600;
/** What an arrow key moves a corner by, as a share of the picture. */
const NUDGES: Record<string, [number, number]> = {
  ArrowUp: [0, -0.005],
  ArrowDown: [0, 0.005],
  ArrowLeft: [-0.005, 0],
  ArrowRight: [0.005, 0],
};

/** One picture with its four handles. */
class Shot {
  readonly #element: HTMLElement;
  readonly #canvas: HTMLCanvasElement;
  readonly #handles: HTMLElement[];
  /** As shares of the picture, clockwise from the top left. None until there is a picture. */
  #corners: [number, number][] = [];

  constructor(element: HTMLElement, session: Session) {
    element.append(page.shotTemplate.content.cloneNode(true));
    this.#element = element;
    this.#canvas = element.querySelector("canvas") as HTMLCanvasElement;
    this.#handles = [...element.querySelectorAll<HTMLElement>(".corner")];
    for (const input of element.querySelectorAll("input"))
      onFile(input, session, "shots", (file) => this.load(file));
    for (const [corner, handle] of this.#handles.entries()) this.#connect(handle, corner);
  }

  get isEmpty(): boolean {
    return this.#corners.length === 0;
  }

  get pixels(): Pixels {
    const { width, height } = this.#canvas;
    const { data } = penOf(this.#canvas).getImageData(0, 0, width, height);
    return { data, width, corners: this.#corners.map(([x, y]) => [x * width, y * height]) };
  }

  async load(file: Blob): Promise<() => void> {
    await decode(file, MATCHED_SIDE, this.#canvas);
    return () => {
      this.#corners = [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
      ];
      this.#element.classList.add("loaded");
      this.#show();
    };
  }

  #connect(handle: HTMLElement, corner: number): void {
    const shift = (across: number, down: number): void => {
      const [[x, y], within] = [
        this.#corners[corner] ?? [0, 0],
        (share: number) => Math.min(1, Math.max(0, share)),
      ];
      this.#corners[corner] = [within(x + across), within(y + down)];
      this.#show();
    };
    // The handle keeps its offset from the finger, which would else hide the corner.
    let last: PointerEvent;
    handle.onpointerdown = (event) => {
      handle.setPointerCapture(event.pointerId);
      last = event;
    };
    handle.onpointermove = (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const { width, height } = this.#canvas.getBoundingClientRect();
      shift((event.clientX - last.clientX) / width, (event.clientY - last.clientY) / height);
      last = event;
    };
    handle.onkeydown = (event) => {
      const nudge = NUDGES[event.key];
      if (!nudge) return;
      event.preventDefault();
      shift(...nudge);
    };
  }

  #show(): void {
    for (const [corner, [x, y]] of this.#corners.entries()) {
      Object.assign(this.#handles[corner]?.style ?? {}, {
        left: `${100 * x}%`,
        top: `${100 * y}%`,
      });
    }
    this.#element.querySelector("polygon")?.setAttribute("points", this.#corners.join(" "));
  }
}

type Load = (file: Blob) => Promise<() => void>;

/** `load` decodes a file, and gives the action that then uses it. */
function take(file: Blob, session: Session, spot: "picture" | "shots", load: Load): void {
  const refuse = (error: unknown) => (): void => {
    throw error;
  };
  load(file)
    .catch(refuse)
    .then((action) => session.act(action, spot));
}

export function onFile(
  input: HTMLInputElement,
  session: Session,
  spot: "picture" | "shots",
  load: Load,
): void {
  input.onchange = () => {
    const [file] = input.files ?? [];
    if (file) take(file, session, spot, load);
    input.value = "";
  };
}

export function connectShots(session: Session): void {
  const [scrambled, finished] = [
    new Shot(page.scrambled, session),
    new Shot(page.finished, session),
  ];
  const open = (): void => {
    if (page.shots.open) return;
    [page.shotWidth.value, page.shotHeight.value] = [page.width.value, page.height.value];
    page.shots.showModal();
  };
  page.openShots.onclick = open;
  page.closeShots.onclick = () => page.shots.close();
  window.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const file = files.find(({ type }) => type.startsWith("image/"));
    // A spreadsheet puts a picture of its cells beside their text.
    if (!file || event.target === page.pasteText) return;
    open();
    const isFinished =
      page.finished.contains(document.activeElement) || (!scrambled.isEmpty && finished.isEmpty);
    take(file, session, "shots", (file) => (isFinished ? finished : scrambled).load(file));
  });
  const match = (): void => {
    if (scrambled.isEmpty || finished.isEmpty) throw new Error("Give both pictures first.");
    session.match(
      scrambled.pixels,
      finished.pixels,
      Number(page.shotWidth.value),
      Number(page.shotHeight.value),
    );
  };
  page.match.onclick = () => session.act(match, "shots");
}
